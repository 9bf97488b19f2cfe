cmake_minimum_required(VERSION 3.10)
project(ring C)

find_package(isomem 0.1 REQUIRED)
add_executable(ring ring.c)
target_link_libraries(ring isomem::isomem)
add_executable(ring-static ring.c)
target_link_libraries(ring-static isomem::static)
install(TARGETS ring DESTINATION bin)

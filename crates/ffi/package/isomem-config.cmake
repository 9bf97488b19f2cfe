# find_package(isomem) gives the targets isomem::isomem and isomem::static, and the launcher as ISOMEM_OSHRUN.
get_filename_component(_isomem_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
set(ISOMEM_OSHRUN "${_isomem_prefix}/bin/oshrun")

if(NOT TARGET isomem::isomem)
  add_library(isomem::isomem SHARED IMPORTED)
  set_target_properties(isomem::isomem PROPERTIES
    IMPORTED_LOCATION "${_isomem_prefix}/lib/@SONAME@"
    IMPORTED_SONAME "@SONAME@"
    # CMake removes its own run path from a program that it installs, but not this one.
    INTERFACE_LINK_OPTIONS "LINKER:-rpath,${_isomem_prefix}/lib"
    INTERFACE_INCLUDE_DIRECTORIES "${_isomem_prefix}/include")

  add_library(isomem::static STATIC IMPORTED)
  set_target_properties(isomem::static PROPERTIES
    IMPORTED_LOCATION "${_isomem_prefix}/lib/libisomem.a"
    INTERFACE_INCLUDE_DIRECTORIES "${_isomem_prefix}/include"
    INTERFACE_LINK_LIBRARIES "pthread;dl;m")
endif()
unset(_isomem_prefix)

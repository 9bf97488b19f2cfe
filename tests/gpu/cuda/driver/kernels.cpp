// Every kernel of the project, compiled for the CPU.
#include "driver.h"

#include "../../../../crates/gpu/examples/tensor_parallel.cu"
#include "../../../../crates/gpu/src/cuda/kernels/builtin.cu"
#include "../../../../crates/gpu/src/cuda/kernels/collective.cu"
#include "../cases.cu"

namespace {

template <class Parameter> driver::Kernel wrap(void (*kernel)(Parameter)) {
    return [=](void **parameters) {
        return std::bind(kernel, *static_cast<const Parameter *>(parameters[0]));
    };
}

} // namespace

driver::Kernel driver::find_kernel(const std::string &name) {
    using namespace trial;
#define KERNEL(kernel) if (name == #kernel) return wrap(kernel)
    KERNEL(isomem_apply);
    KERNEL(isomem_collective);
    KERNEL(isomem_relayed);
    KERNEL(isomem_transfer);
    KERNEL(case_atomics);
    KERNEL(case_contend);
    KERNEL(case_flood);
    KERNEL(case_misuse);
    KERNEL(case_multimem);
    KERNEL(case_nonblocking);
    KERNEL(case_pass_on);
    KERNEL(case_proxied);
    KERNEL(case_rotate);
    KERNEL(case_rotate_together);
    KERNEL(case_select);
    KERNEL(case_transfer);
    KERNEL(tensor_parallel_layer);
    return nullptr;
}

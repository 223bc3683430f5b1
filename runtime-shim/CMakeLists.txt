gpuir_data(gpuir-cuda-headers ${CMAKE_CURRENT_SOURCE_DIR}/cuda include/cuda
  nvcc_compat.h prelude.h)

# The OpenCL library is built for no chip in particular. Its functions take on
# the chip of the unit that they are linked into.
file(GLOB opencl_sources CONFIGURE_DEPENDS opencl/*)
set(opencl_libraries)
foreach(triple nvptx64-nvidia-cuda amdgcn-amd-amdhsa)
  string(REGEX MATCH "^[^-]+" arch ${triple})
  set(library ${GPUIR_DATA_DIR}/lib/opencl-${arch}.bc)
  add_custom_command(
    OUTPUT ${library}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${GPUIR_DATA_DIR}/lib
    COMMAND ${LLVM_TOOLS_BINARY_DIR}/clang --target=${triple} -nogpulib -cl-std=CL2.0
            -O2 -Xclang -disable-llvm-passes -Xclang -mcode-object-version=none
            -Wall -Wextra -Werror -Wno-unused-parameter -c -emit-llvm
            ${CMAKE_CURRENT_SOURCE_DIR}/opencl/${arch}.cl -o ${library}
    DEPENDS ${opencl_sources})
  list(APPEND opencl_libraries ${library})
endforeach()
add_custom_target(gpuir-opencl DEPENDS ${opencl_libraries})
add_dependencies(gpuir-data gpuir-opencl)

gpuir_data(gpuir-cuda-headers ${CMAKE_CURRENT_SOURCE_DIR}/cuda include/cuda
  nvcc_compat.h prelude.h)

# Each source becomes a library of its own, since each platform lacks other
# parts. They are built for no chip in particular, and not optimised: their
# functions take on the chip and the settings of the unit that links them.
set(nvptx64_flags --target=nvptx64-nvidia-cuda -march=sm_60 --cuda-feature=+ptx63)
set(amdgcn_flags --target=amdgcn-amd-amdhsa -Xclang -mcode-object-version=none)
set(both collectives.cl images.cl pipes.cl primitives.c work_items.cl)
set(nvptx64_sources ${both} atomics.cl math.cl)
set(amdgcn_sources ${both} async_copies.cl rocm_fixes.cl)

set(libraries)
foreach(arch nvptx64 amdgcn)
  foreach(source IN LISTS ${arch}_sources)
    cmake_path(GET source STEM part)
    set(language -cl-std=CL2.0 -Xclang -cl-ext=+all)
    if(source MATCHES "\\.c$")
      set(language -ffreestanding)
    endif()
    set(library ${GPUIR_DATA_DIR}/lib/${arch}/opencl-${part}.bc)
    add_custom_command(
      OUTPUT ${library}
      COMMAND ${CMAKE_COMMAND} -E make_directory ${GPUIR_DATA_DIR}/lib/${arch}
      COMMAND ${LLVM_TOOLS_BINARY_DIR}/clang ${${arch}_flags} ${language} -nogpulib
              -O2 -Xclang -disable-llvm-passes -Wall -Werror -c -emit-llvm
              ${CMAKE_CURRENT_SOURCE_DIR}/opencl/${source} -o ${library}
      DEPENDS opencl/${source} opencl/shim.h)
    list(APPEND libraries ${library})
  endforeach()
endforeach()
add_custom_target(gpuir-opencl DEPENDS ${libraries})
add_dependencies(gpuir-data gpuir-opencl)

add_subdirectory(openmp)

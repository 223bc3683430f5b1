# Device code is built for no chip in particular: its functions take on the chip and
# the settings of the unit that links them.
set(nvptx64_flags --target=nvptx64-nvidia-cuda -march=sm_60 --cuda-feature=+ptx63)
set(amdgcn_flags --target=amdgcn-amd-amdhsa -Xclang -mcode-object-version=none)

# gpuir_device_library(ARCH NAME SOURCE) builds lib/ARCH/NAME.bc from OpenCL or C,
# unoptimised.
function(gpuir_device_library arch name source)
  set(language -cl-std=CL2.0 -Xclang -cl-ext=+all)
  if(source MATCHES "\\.c$")
    set(language -ffreestanding)
  endif()
  set(library ${GPUIR_DATA_DIR}/lib/${arch}/${name}.bc)
  add_custom_command(
    OUTPUT ${library}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${GPUIR_DATA_DIR}/lib/${arch}
    COMMAND ${LLVM_TOOLS_BINARY_DIR}/clang ${${arch}_flags} ${language} -nogpulib
            -O2 -Xclang -disable-llvm-passes -Wall -Werror -c -emit-llvm
            ${CMAKE_CURRENT_SOURCE_DIR}/${source} -o ${library}
    DEPENDS ${source} opencl/shim.h)
  set(libraries ${libraries} ${library} PARENT_SCOPE)
endfunction()

# Each part of OpenCL is a library of its own, since each platform lacks others.
set(both collectives.cl images.cl pipes.cl primitives.c work_items.cl)
set(nvptx64_sources ${both} atomics.cl math.cl)
set(amdgcn_sources ${both} async_copies.cl rocm_fixes.cl)

foreach(arch nvptx64 amdgcn)
  foreach(source IN LISTS ${arch}_sources)
    cmake_path(GET source STEM part)
    gpuir_device_library(${arch} opencl-${part} opencl/${source})
  endforeach()
  gpuir_device_library(${arch} libclc-math cuda/libclc_math.cl)
endforeach()
add_custom_target(gpuir-device-libraries DEPENDS ${libraries})
add_dependencies(gpuir-data gpuir-device-libraries)

add_subdirectory(cuda)
add_subdirectory(openmp)

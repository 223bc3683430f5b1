# gpuir finds its data in ../share/gpuir, relative to the program.

set(GPUIR_DATA_DIR ${PROJECT_BINARY_DIR}/share/gpuir)

# gpuir_data(TARGET FROM TO FILE...) copies FROM/FILE to TO/FILE in that folder.
function(gpuir_data target from to)
  set(copies)
  foreach(file IN LISTS ARGN)
    add_custom_command(
      OUTPUT ${GPUIR_DATA_DIR}/${to}/${file}
      COMMAND ${CMAKE_COMMAND} -E copy ${from}/${file} ${GPUIR_DATA_DIR}/${to}/${file}
      DEPENDS ${from}/${file})
    list(APPEND copies ${GPUIR_DATA_DIR}/${to}/${file})
  endforeach()
  add_custom_target(${target} DEPENDS ${copies})
  add_dependencies(gpuir-data ${target})
endfunction()

add_custom_target(gpuir-data ALL)

file(GLOB_RECURSE configs CONFIGURE_DEPENDS
  RELATIVE ${PROJECT_SOURCE_DIR}/json-configs ${PROJECT_SOURCE_DIR}/json-configs/*.json)
gpuir_data(gpuir-configs ${PROJECT_SOURCE_DIR}/json-configs . ${configs})

# Debian's libomp-22-dev cannot be installed beside another version of libomp,
# so scripts/setup unpacks it in .deps instead.
set(GPUIR_CLANG_RESOURCE_DIR ${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR})
find_path(GPUIR_OMP_INCLUDE_DIR ompx.h NO_DEFAULT_PATH PATHS
  ${GPUIR_CLANG_RESOURCE_DIR}/include ${LLVM_INCLUDE_DIR}
  ${PROJECT_SOURCE_DIR}/.deps/libomp${GPUIR_CLANG_RESOURCE_DIR}/include)
if(GPUIR_OMP_INCLUDE_DIR)
  gpuir_data(gpuir-omp-headers ${GPUIR_OMP_INCLUDE_DIR} include/openmp omp.h ompx.h)
else()
  message(WARNING "omp.h was not found: OpenMP sources that include it will not compile")
endif()

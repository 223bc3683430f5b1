gpuir_data(gpuir-cuda-headers ${CMAKE_CURRENT_SOURCE_DIR}/cuda include/cuda nvcc_compat.h prelude.h)

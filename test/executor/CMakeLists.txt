# The JIT needs the host's back end, which gpuir itself leaves out; the shared
# LLVM has it.
add_executable(gpuir-execute
  Cases.cpp
  CodeObject.cpp
  CudaDevice.cpp
  Intrinsics.cpp
  Machine.cpp
  Main.cpp
  Retarget.cpp
  Simulator.cpp)
target_link_libraries(gpuir-execute PRIVATE gpuir_options LLVM)
target_precompile_headers(gpuir-execute PRIVATE <llvm/IR/IRBuilder.h>)
set_source_files_properties(Intrinsics.cpp PROPERTIES
  COMPILE_OPTIONS -frounding-math SKIP_PRECOMPILE_HEADERS ON)

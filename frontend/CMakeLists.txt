set(options_inc ${CMAKE_CURRENT_BINARY_DIR}/tool/Options.inc)
add_custom_command(
  OUTPUT ${options_inc}
  COMMAND ${CMAKE_COMMAND} -E make_directory tool
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-tblgen -gen-opt-parser-defs -I ${LLVM_INCLUDE_DIR}
          ${CMAKE_CURRENT_SOURCE_DIR}/tool/Options.td -o ${options_inc}
  DEPENDS tool/Options.td)

# Clang's headers take seconds to parse, so the few files that need them share a
# precompiled header.
add_library(gpuir_clang_frontend OBJECT
  cache/HeaderCache.cpp
  cache/Precompile.cpp
  cache/SourceOrder.cpp
  cache/SourcePrefix.cpp
  cache/StepHider.cpp
  compile/ASTMemory.cpp
  compile/Describe.cpp
  compile/Driver.cpp
  compile/ForeignAssembly.cpp
  compile/Frontend.cpp
  compile/Generate.cpp
  compile/LibraryTemplates.cpp
  compile/NvccDialect.cpp
  compile/OpenMP.cpp
  compile/SharedObjects.cpp)
target_link_libraries(gpuir_clang_frontend PRIVATE gpuir_options)
# SemaCUDA::checkAllowedInitializer; see compile/SharedObjects.cpp.
set(wrapped _ZN5clang8SemaCUDA23checkAllowedInitializerEPNS_7VarDeclE)
target_compile_definitions(gpuir_clang_frontend PRIVATE GPUIR_WRAPPED="${wrapped}")
target_precompile_headers(gpuir_clang_frontend PRIVATE
  <clang/AST/ASTContext.h> <clang/Frontend/CompilerInstance.h> <llvm/IR/Module.h>)

set_source_files_properties(compile/ASTMemory.cpp PROPERTIES
  COMPILE_OPTIONS -fno-access-control SKIP_PRECOMPILE_HEADERS ON)

add_library(gpuir_frontend STATIC
  $<TARGET_OBJECTS:gpuir_clang_frontend>
  Files.cpp
  Json.cpp
  Messages.cpp
  ResponseFiles.cpp
  cache/Dependencies.cpp
  cache/Preamble.cpp
  cache/ResultCache.cpp
  cache/Store.cpp
  commands/Clang.cpp
  commands/Database.cpp
  commands/Gcc.cpp
  commands/Hipcc.cpp
  commands/Intel.cpp
  commands/Nvcc.cpp
  commands/NvccGrammar.cpp
  commands/NvccOptions.cpp
  commands/Nvhpc.cpp
  commands/Translation.cpp
  commands/Wrappers.cpp
  compile/BuiltinHeaders.cpp
  compile/CUDA.cpp
  compile/CommandForm.cpp
  compile/Compile.cpp
  compile/HIP.cpp
  compile/IR.cpp
  compile/MemoryFiles.cpp
  compile/OpenCL.cpp
  compile/StableFiles.cpp
  profile/AddressMapFile.cpp
  profile/Profile.cpp
  tool/Result.cpp
  toolchain/Architectures.cpp
  toolchain/DataFiles.cpp
  toolchain/Toolchain.cpp
  workers/Heap.cpp
  workers/Workers.cpp)
target_link_libraries(gpuir_frontend PUBLIC
  gpuir_codegen gpuir_clang nlohmann_json::nlohmann_json)
target_link_options(gpuir_frontend INTERFACE LINKER:--wrap=${wrapped})
target_compile_definitions(gpuir_frontend PRIVATE
  GPUIR_CLANG_PATH="${LLVM_TOOLS_BINARY_DIR}/clang"
  GPUIR_CLANG_RESOURCES="${GPUIR_CLANG_RESOURCE_DIR}")
target_precompile_headers(gpuir_frontend PRIVATE
  <llvm/IR/Module.h> <llvm/Support/VirtualFileSystem.h> <nlohmann/json.hpp>)

add_library(gpuir_tool OBJECT
  ${options_inc}
  tool/Depfile.cpp
  tool/Doctor.cpp
  tool/Main.cpp
  tool/Options.cpp
  tool/Outputs.cpp
  tool/Plan.cpp
  tool/Progress.cpp
  tool/Report.cpp
  tool/Run.cpp
  tool/Schedule.cpp
  tool/Shards.cpp
  tool/SharedDrivers.cpp
  tool/Sources.cpp
  tool/Subcommands.cpp
  tool/Tasks.cpp)
target_link_libraries(gpuir_tool PUBLIC gpuir_frontend)
target_compile_definitions(gpuir_tool PRIVATE GPUIR_VERSION="${PROJECT_VERSION}")
target_precompile_headers(gpuir_tool PRIVATE <llvm/IR/Module.h> <nlohmann/json.hpp>)

add_executable(gpuir)
target_link_libraries(gpuir PRIVATE gpuir_tool)
add_dependencies(gpuir gpuir-data)
include(Tuning)

add_library(gpuir_library STATIC library/Library.cpp)
target_sources(gpuir_library PUBLIC FILE_SET HEADERS BASE_DIRS library FILES library/gpuir/gpuir.h)
target_compile_features(gpuir_library INTERFACE cxx_std_17)
target_link_libraries(gpuir_library PRIVATE
  "$<BUILD_INTERFACE:gpuir_common;nlohmann_json::nlohmann_json>")
set_target_properties(gpuir_library PROPERTIES
  OUTPUT_NAME gpuir EXPORT_NAME library POSITION_INDEPENDENT_CODE ON)

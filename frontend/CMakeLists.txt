set(options_inc ${CMAKE_CURRENT_BINARY_DIR}/tool/Options.inc)
add_custom_command(
  OUTPUT ${options_inc}
  COMMAND ${CMAKE_COMMAND} -E make_directory tool
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-tblgen -gen-opt-parser-defs -I ${LLVM_INCLUDE_DIR}
          ${CMAKE_CURRENT_SOURCE_DIR}/tool/Options.td -o ${options_inc}
  DEPENDS tool/Options.td)

include(internals/WrappedSymbols.cmake)

# Only these files may reach past the public interfaces of Clang and LLVM.
add_library(gpuir_internals OBJECT
  internals/ASTMemory.cpp
  internals/Arena.cpp
  internals/CodeGenFixes.cpp
  internals/DebugFiles.cpp
  internals/DeclEdits.cpp
  internals/EmissionOrder.cpp
  internals/FastLookups.cpp
  internals/MacroUseTracker.cpp
  internals/MainFile.cpp
  internals/NVPTXDialect.cpp
  internals/OffloadTable.cpp
  internals/ProcessImage.cpp
  internals/RecordTypes.cpp
  internals/SemaHooks.cpp
  internals/SemaRules.cpp
  internals/StableFiles.cpp)
target_link_libraries(gpuir_internals PRIVATE gpuir_options)
target_compile_options(gpuir_internals PRIVATE -fno-access-control)

# Clang's headers take seconds to parse, so the few files that need them share a
# precompiled header.
add_library(gpuir_clang_frontend OBJECT
  compile/Describe.cpp
  compile/DiagnosticPrinter.cpp
  compile/Driver.cpp
  compile/ForeignAssembly.cpp
  compile/Frontend.cpp
  compile/Generate.cpp
  compile/HiddenHeaders.cpp
  compile/HostLayout.cpp
  compile/KernelFilter.cpp
  compile/Kernels.cpp
  compile/Places.cpp
  languages/OpenMP.cpp
  nvcc/Captures.cpp
  nvcc/Dialect.cpp
  nvcc/HeldErrors.cpp
  nvcc/InlineAssembly.cpp
  nvcc/KernelReach.cpp
  nvcc/MacroView.cpp
  nvcc/Names.cpp
  nvcc/PragmaMacros.cpp
  nvcc/Signatures.cpp
  nvcc/SourceRepair.cpp
  snapshot/Adoption.cpp
  snapshot/Certificate.cpp
  snapshot/Checkpointer.cpp
  snapshot/CodeChoice.cpp
  snapshot/CodeReuser.cpp
  snapshot/EffectTracker.cpp
  snapshot/HeaderScope.cpp
  snapshot/HoistChecker.cpp
  snapshot/Hoisting.cpp
  snapshot/InstantiationEvents.cpp
  snapshot/InstantiationSkipper.cpp
  snapshot/RepeatChecker.cpp
  snapshot/ScannedSource.cpp
  snapshot/SnapshotSession.cpp
  snapshot/SnapshotUnit.cpp)
target_link_libraries(gpuir_clang_frontend PRIVATE gpuir_options)
target_precompile_headers(gpuir_clang_frontend PRIVATE
  <clang/AST/ASTContext.h> <clang/Frontend/CompilerInstance.h> <clang/Lex/Preprocessor.h>
  <clang/Sema/Sema.h> <llvm/IR/Module.h>)

add_library(gpuir_frontend STATIC
  $<TARGET_OBJECTS:gpuir_clang_frontend>
  $<TARGET_OBJECTS:gpuir_internals>
  cache/Dependencies.cpp
  cache/FileMemo.cpp
  cache/RecordingFileSystem.cpp
  cache/ResultCache.cpp
  cache/Store.cpp
  commands/Clang.cpp
  commands/ClangArguments.cpp
  commands/Database.cpp
  commands/FlagPolicy.cpp
  commands/Gcc.cpp
  commands/Hipcc.cpp
  commands/Intel.cpp
  commands/LLVMOptionPolicy.cpp
  commands/LinkedTargets.cpp
  commands/Nvcc.cpp
  commands/NvccGrammar.cpp
  commands/NvccOptions.cpp
  commands/NvccWrappers.cpp
  commands/Nvhpc.cpp
  commands/ResponseFiles.cpp
  commands/Translation.cpp
  commands/Windows.cpp
  commands/Wrappers.cpp
  compile/CommandForm.cpp
  compile/Invocation.cpp
  engine/CachedParts.cpp
  engine/Engine.cpp
  engine/Environment.cpp
  engine/FilterCommand.cpp
  engine/InputIndex.cpp
  engine/Outputs.cpp
  engine/Plan.cpp
  engine/Runner.cpp
  engine/Scheduler.cpp
  engine/SharedDrivers.cpp
  engine/Sources.cpp
  engine/Surprises.cpp
  engine/Tasks.cpp
  engine/Verify.cpp
  engine/WarmState.cpp
  languages/BuiltinHeaders.cpp
  languages/CUDA.cpp
  languages/HIP.cpp
  languages/IR.cpp
  languages/LanguageSupport.cpp
  languages/Offloading.cpp
  languages/OpenCL.cpp
  nvcc/Annotations.cpp
  nvcc/BuiltinVariables.cpp
  nvcc/Environment.cpp
  profile/AddressMapFile.cpp
  profile/Profile.cpp
  request/Request.cpp
  snapshot/ImageFile.cpp
  snapshot/Manifest.cpp
  snapshot/StoredCode.cpp
  support/Files.cpp
  support/Json.cpp
  support/MemoryFiles.cpp
  support/Messages.cpp
  toolchain/Architectures.cpp
  toolchain/DataFiles.cpp
  toolchain/Toolchain.cpp
  workers/Heap.cpp
  workers/Helpers.cpp
  workers/Workers.cpp)
target_link_libraries(gpuir_frontend PUBLIC
  gpuir_codegen gpuir_clang nlohmann_json::nlohmann_json)
# With `-z now`, no address within a shared library lies among the program's variables.
target_link_options(gpuir_frontend INTERFACE ${wrapped} LINKER:-z,now)
target_compile_definitions(gpuir_frontend PRIVATE
  GPUIR_CLANG_PATH="${LLVM_TOOLS_BINARY_DIR}/clang"
  GPUIR_CLANG_RESOURCES="${GPUIR_CLANG_RESOURCE_DIR}")
target_precompile_headers(gpuir_frontend PRIVATE
  <llvm/IR/Module.h> <llvm/Support/VirtualFileSystem.h> <nlohmann/json.hpp>)

add_library(gpuir_tool OBJECT
  ${options_inc}
  tool/Compile.cpp
  tool/Depfile.cpp
  tool/Digest.cpp
  tool/Doctor.cpp
  tool/DryRun.cpp
  tool/Kernels.cpp
  tool/Main.cpp
  tool/MergeReports.cpp
  tool/Options.cpp
  tool/ParsedMessages.cpp
  tool/Progress.cpp
  tool/Report.cpp
  tool/Serve.cpp
  tool/Subcommands.cpp
  library/Protocol.cpp)
target_link_libraries(gpuir_tool PUBLIC gpuir_frontend)
target_compile_definitions(gpuir_tool PRIVATE GPUIR_VERSION="${PROJECT_VERSION}")
target_precompile_headers(gpuir_tool PRIVATE <llvm/IR/Module.h> <nlohmann/json.hpp>)

add_executable(gpuir)
target_link_libraries(gpuir PRIVATE gpuir_tool)
add_dependencies(gpuir gpuir-data)
include(Tuning)

add_subdirectory(library)

#include "frontend/internals/EmissionOrder.h"
#include "codegen/Unit.h"
#include "codegen/passes/CanonicalForm.h"
#include "frontend/internals/ASTMemory.h"
#include "clang/AST/Attr.h"
#include "clang/AST/GlobalDecl.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Sema/Sema.h"
#include "llvm/IR/ValueSymbolTable.h"
#include <map>

using namespace llvm;
using namespace clang;

namespace gpuir {

void EmissionOrder::HandleCXXImplicitFunctionInstantiation(FunctionDecl *F) {
  if (F->hasAttr<CUDAGlobalAttr>() && !S->CodeSynthesisContexts.empty())
    KernelsOfTemplates.insert(F->getCanonicalDecl());
}

/// Clang emits the device variables that the host uses in the order of their
/// addresses in its memory, which varies from run to run.
void EmissionOrder::HandleTranslationUnit(ASTContext &AST) {
  // OpenMP's code generator makes declarations of its own, which skipped
  // instantiations must not move.
  if (AST.getLangOpts().OpenMP)
    realignBlock(AST);
  if (AST.CUDADeviceVarODRUsedByHost.size() < 2 ||
      AST.getDiagnostics().hasErrorOccurred())
    return;
  std::map<StringRef, const VarDecl *> ByName;
  for (const VarDecl *Variable : AST.CUDADeviceVarODRUsedByHost)
    ByName[Generator.GetMangledName(Variable)] = Variable;
  for (const VarDecl *Variable : make_second_range(ByName))
    Generator.GetAddrOfGlobal(Variable, /*isForDefinition=*/false);
}

void EmissionOrder::canonicalize() const {
  llvm::Module &M = *Generator.GetModule();
  std::vector<Function *> Last;
  for (Function &F : M)
    if (const Decl *D = isKernel(F)
                            ? Generator.GetDeclForMangledName(F.getName())
                            : nullptr;
        D && KernelsOfTemplates.contains(D->getCanonicalDecl()))
      Last.push_back(&F);
  sort(Last, [](const Function *A, const Function *B) {
    return A->getName().compare_numeric(B->getName()) < 0;
  });
  for (Function *F : Last)
    M.getFunctionList().splice(M.end(), M.getFunctionList(), F);
  gpuir::canonicalize(M);
  M.getValueSymbolTable().LastUnique = 0;
}

} // namespace gpuir

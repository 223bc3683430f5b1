#include "codegen/passes/FoldAliases.h"
#include "codegen/Unit.h"
#include "codegen/target/Vendor.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace gpuir {

/// Gives the name of the external \p Alias to \p Aliasee, or to a copy of it if
/// its own name is needed too.
static Expected<GlobalObject *> takeOver(GlobalAlias &Alias,
                                         GlobalObject &Aliasee) {
  GlobalObject *Heir = &Aliasee;
  if (!Aliasee.hasLocalLinkage()) {
    auto *F = dyn_cast<Function>(&Aliasee);
    if (!F)
      return fail("the variable " + quoted(Aliasee.getName()) +
                  " has the alias " + quoted(Alias.getName()) +
                  ", which this target cannot express");
    ValueToValueMapTy Unused;
    Heir = CloneFunction(F, Unused);
  }
  Heir->setComdat(nullptr);
  Heir->takeName(&Alias);
  Heir->setLinkage(Alias.getLinkage());
  Heir->setVisibility(Alias.getVisibility());
  Heir->setDSOLocal(Alias.isDSOLocal());
  return Heir;
}

Error foldAliases(Module &M, const Target &GPU) {
  for (GlobalAlias &Alias : make_early_inc_range(M.aliases())) {
    GlobalObject *Object = Alias.getAliaseeObject();
    if (!Object || (Vendor::of(GPU).supportsAliases() && !isKernel(*Object)))
      continue;
    Constant *Replacement = Alias.getAliasee();
    if (!Alias.hasLocalLinkage()) {
      if (Replacement->stripPointerCastsAndAliases() != Object)
        return fail("the alias " + quoted(Alias.getName()) + " points into " +
                    quoted(Object->getName()) +
                    ", which this target cannot express");
      Expected<GlobalObject *> Heir = takeOver(Alias, *Object);
      if (!Heir)
        return Heir.takeError();
      Replacement = ConstantExpr::getPointerBitCastOrAddrSpaceCast(
          *Heir, Alias.getType());
    }
    Alias.replaceAllUsesWith(Replacement);
    Alias.eraseFromParent();
  }
  return Error::success();
}

} // namespace gpuir

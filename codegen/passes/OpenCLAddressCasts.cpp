// to_global, to_local and to_private: the pointer if it lies in that space,
// else null.

#include "codegen/passes/OpenCL.h"
#include "codegen/target/Vendor.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;

namespace gpuir {

Error lowerAddressCasts(Module &M, PassContext &Context) {
  const Vendor &V = Vendor::of(Context.GPU);
  for (StringRef Name : {"__to_global", "__to_local", "__to_private"})
    if (Error E = replaceCalls(M, Name, [&](CallInst &Call) {
          IRBuilder<> Builder(&Call);
          Value *Pointer = Call.getArgOperand(0);
          auto [LocalTest, PrivateTest] = V.addressSpaceTests();
          Value *IsLocal = Builder.CreateIntrinsic(LocalTest, {Pointer});
          Value *IsPrivate = Builder.CreateIntrinsic(PrivateTest, {Pointer});
          Value *Fits =
              Name == "__to_local" ? IsLocal
              : Name == "__to_private"
                  ? IsPrivate
                  : Builder.CreateNot(Builder.CreateOr(IsLocal, IsPrivate));
          // The null of a space need not be zero, but is what null is cast to.
          return Builder.CreateAddrSpaceCast(
              Builder.CreateSelect(Fits, Pointer,
                                   Constant::getNullValue(Pointer->getType())),
              Call.getType());
        }))
      return E;
  return Error::success();
}

} // namespace gpuir

// read_pipe and write_pipe. The library finds the packet; the copy is made
// here, where its size and alignment are constants.

#include "codegen/passes/OpenCL.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace gpuir {

/// Clang passes the pipe, perhaps a reservation and an index, then the caller's
/// packet, its size and its alignment.
static Value *lowerTransfer(CallInst &Call, StringRef Verb) {
  IRBuilder<> Builder(&Call);
  Value *Pipe = Call.getArgOperand(0);
  auto Library = [&](const Twine &Name, ArrayRef<Value *> Args) {
    SmallVector<Type *> Types;
    for (Value *Arg : Args)
      Types.push_back(Arg->getType());
    return Builder.CreateCall(
        Call.getModule()->getOrInsertFunction(
            Name.str(),
            FunctionType::get(Pipe->getType(), Types, /*isVarArg=*/false)),
        Args);
  };
  auto FromEnd = [&](unsigned N) {
    return Call.getArgOperand(Call.arg_size() - N);
  };
  Value *Own = FromEnd(3);
  Value *Size = FromEnd(2);
  auto *Alignment = dyn_cast<ConstantInt>(FromEnd(1));
  Align Aligned = Alignment ? Alignment->getAlignValue() : Align(1);

  bool IsReserved = Call.arg_size() == 6;
  Value *Packet =
      IsReserved ? Library("__gpuir_pipe_packet", {Pipe, Call.getArgOperand(1),
                                                   Call.getArgOperand(2), Size})
                 : Library("__gpuir_pipe_" + Verb + "_next", {Pipe, Size});
  Value *Found = Builder.CreateIsNotNull(Packet);
  Value *Status = Builder.CreateSExt(Builder.CreateNot(Found), Call.getType());

  Builder.SetInsertPoint(SplitBlockAndInsertIfThen(Found, Call.getIterator(),
                                                   /*Unreachable=*/false));
  bool Reads = Verb == "read";
  Builder.CreateMemCpy(Reads ? Own : Packet, Aligned, Reads ? Packet : Own,
                       Aligned, Size);
  return Status;
}

Error lowerPipes(Module &M, PassContext & /*Context*/) {
  for (StringRef Verb : {"read", "write"})
    for (StringRef Form : {"_pipe_2", "_pipe_4"})
      if (Error E =
              replaceCalls(M, ("__" + Verb + Form).str(), [&](CallInst &Call) {
                return lowerTransfer(Call, Verb);
              }))
        return E;
  return Error::success();
}

} // namespace gpuir

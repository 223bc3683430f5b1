#include "frontend/tool/Tasks.h"
#include "codegen/Pipeline.h"
#include "codegen/emit/Emit.h"
#include "frontend/Files.h"
#include "frontend/Messages.h"
#include "frontend/cache/Store.h"
#include "frontend/compile/Compile.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Signals.h"

using namespace llvm;

namespace gpuir {

/// Makes the last words of this process mention \p Subject.
static void startTask(const std::string &Subject) {
  // On a crash, Clang says what it was parsing and LLVM which pass was running.
  setBugReportMsg("");
  EnablePrettyStackTrace();
  install_fatal_error_handler(
      [](void *Name, const char *Reason, bool) {
        printError(fail(StringRef(Reason).rtrim()),
                   *static_cast<std::string *>(Name));
        sys::RunInterruptHandlers();
        sys::Process::Exit(1, /*NoCleanup=*/true);
      },
      const_cast<std::string *>(&Subject));
}

/// A context for the rest of the process.
static LLVMContext &newContext(StringRef Subject) {
  auto *Context = new LLVMContext;
  BuryPointer(Context);
  printDiagnosticsOf(*Context, Subject);
  return *Context;
}

static Expected<std::vector<SymbolReport>>
writeOutput(MutableArrayRef<Unit> Units, StringRef Path, const Platform &Target,
            const OutputOptions &How) {
  const LLVMContext &Context = Units.front().IR->getContext();
  Expected<Output> Built = buildOutput(Units, Target, How);
  if (!Built)
    return Built.takeError();
  if (Context.getDiagHandlerPtr()->HasErrors)
    return make_error<AlreadyReported>();
  if (Error E = writeFile(Path, Built->Bytes))
    return E;
  return std::move(Built->Symbols);
}

static Error compileJob(const Job &J, StringRef Path, const Plan &P,
                        const Options &O, UnitReply &Reply) {
  std::optional<Store> Cache;
  if (std::string Folder = Store::defaultFolder();
      O.UseCache && !Folder.empty())
    Cache.emplace(Folder);
  if (std::error_code EC = sys::fs::set_current_path(J.Directory))
    return createFileError(J.Directory, EC);

  startTask(J.Name);
  auto NewContext = [&]() -> LLVMContext & { return newContext(J.Name); };
  Expected<CompiledUnit> U = compile(
      J, {NewContext, Cache ? &*Cache : nullptr, O.InputMap, O.AssumedSpace});
  if (!U)
    return U.takeError();
  Reply.UsedPreamble = U->UsedPreamble;
  if (!U->IR) {
    Reply.State = Status::Skipped;
    return Error::success();
  }
  if (Error E = prepareUnit(*U, *J.Platform))
    return E;

  if (Path.empty()) {
    std::string Bitcode = writeIR(*U->IR, OutputKind::Bitcode);
    Reply.Bitcode.assign(Bitcode.begin(), Bitcode.end());
    Reply.Symbols = std::move(U->Symbols);
    Reply.Settings = std::move(U->Settings);
    Reply.LLVMOptions = std::move(U->LLVMOptions);
  } else {
    auto Symbols =
        writeOutput(static_cast<Unit &>(*U), Path, *J.Platform, P.Emit);
    if (!Symbols)
      return Symbols.takeError();
    Reply.Symbols = std::move(Symbols->front());
  }
  Reply.State = Status::Ok;
  return Error::success();
}

UnitReply compileTask(const Job &J, StringRef Path, const Plan &P,
                      const Options &O) {
  UnitReply Reply;
  printError(compileJob(J, Path, P, O, Reply), J.Name);
  return Reply;
}

static Expected<std::vector<SymbolReport>>
linkUnits(const OutputFile &Output, ArrayRef<UnitReply> Replies,
          const Plan &P) {
  startTask(Output.Path);
  LLVMContext &Context = newContext(Output.Path);
  Context.setDiscardValueNames(true);
  std::vector<Unit> Units;
  std::vector<std::string> LLVMOptions;
  for (size_t Index : Output.Jobs) {
    const Job &J = P.Jobs[Index];
    const UnitReply &Reply = Replies[Index];
    auto IR = parseBitcodeFile({toStringRef(Reply.Bitcode), J.Name}, Context);
    if (!IR)
      return IR.takeError();
    Units.push_back(
        {std::move(*IR), J.Name, J.Id, Reply.Settings, Reply.Symbols});
    append_range(LLVMOptions, Reply.LLVMOptions);
  }
  sort(LLVMOptions);
  LLVMOptions.erase(unique(LLVMOptions), LLVMOptions.end());
  if (Error E = applyLLVMOptions(LLVMOptions))
    return E;
  return writeOutput(Units, Output.Path, *P.Jobs[Output.Jobs.front()].Platform,
                     P.Emit);
}

std::vector<UnitReply> linkTask(const OutputFile &Output,
                                ArrayRef<UnitReply> Units, const Plan &P) {
  Expected<std::vector<SymbolReport>> Symbols = linkUnits(Output, Units, P);
  if (!Symbols) {
    printError(Symbols.takeError());
    return {};
  }
  std::vector<UnitReply> Replies;
  for (SymbolReport &Report : *Symbols)
    Replies.push_back({.State = Status::Ok, .Symbols = std::move(Report)});
  return Replies;
}

} // namespace gpuir

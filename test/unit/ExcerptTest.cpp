#include "codegen/link/Excerpt.h"
#include "test/unit/Testing.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace gpuir;

TEST(Excerpt, NothingLeftBehindRefersToIt) {
  LLVMContext Context;
  SMDiagnostic Problem;
  std::unique_ptr<Module> Library = parseAssemblyString(R"(
    @wanted = addrspace(1) global i32 0
    @table = global [1 x ptr] [ptr addrspacecast (ptr addrspace(1) @wanted to ptr)]
    @other = alias i32, ptr addrspace(1) @wanted
    define ptr @address() {
      ret ptr addrspacecast (ptr addrspace(1) @wanted to ptr)
    })",
                                                        Problem, Context);
  ASSERT_TRUE(Library) << Problem.getMessage().str();
  GlobalValue *Wanted = Library->getNamedValue("wanted");

  std::unique_ptr<Module> Part =
      cantFail(IndexedModule(std::move(Library)).excerpt(Wanted));
  EXPECT_EQ(range_size(Part->global_values()), 1U);
  EXPECT_EQ(Wanted->getParent(), Part.get());
  Wanted->removeDeadConstantUsers();
  EXPECT_TRUE(Wanted->use_empty());
}

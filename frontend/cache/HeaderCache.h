// Finds or builds the precompiled headers for one pass over one source.
//
// What comes before the source's own code is a list of steps: the forced
// includes, then the directives at its top. A chain of preambles covers as many
// as it can, with a link wherever other units go another way. Each is found by
// the steps up to its end, so it serves later runs whatever else they compile.

#ifndef GPUIR_FRONTEND_CACHE_HEADERCACHE_H
#define GPUIR_FRONTEND_CACHE_HEADERCACHE_H

#include "frontend/cache/Preamble.h"
#include "frontend/cache/StepHider.h"
#include "frontend/compile/Clang.h"

namespace gpuir {

class HeaderCache {
public:
  /// \p Unit is the pass as it would be without any preamble.
  HeaderCache(const Job &J, const Environment &Env,
              const clang::CompilerInvocation &Unit,
              bool SkipsLibraryTemplates);

  /// Returns whether there is anything precompiled.
  bool findOrBuild();

  /// Makes \p How load the preambles, from files that it adds to \p Files.
  void apply(clang::CompilerInvocation &How,
             llvm::vfs::InMemoryFileSystem &Files) const;
  /// Goes with apply(), among the preprocessor's callbacks.
  std::unique_ptr<StepHider> hideSteps(clang::SourceManager &Sources) const;

  bool servedFaithfully(const llvm::Module &M) const;
  bool mentions(StringRef Identifier) const;
  /// Makes the "included from" lines of \p Diagnostics name the source.
  std::string restorePlaces(std::string Diagnostics) const;

private:
  struct Link : Preamble {
    std::string Key;
    std::shared_ptr<llvm::MemoryBuffer> Bytes;
  };
  using Chain = std::vector<Link>;

  unsigned covered() const { return Links.empty() ? 0 : Links.back().End; }
  const PrefixStep *stepOfSource(unsigned Step) const;
  std::string textOf(unsigned Begin, unsigned End) const;
  bool exists(const Twine &Path) const;
  std::string mainFileFor(unsigned End) const;
  std::string keyFor(unsigned End) const;
  Chain load(StringRef Key) const;
  std::optional<Chain> find(unsigned End,
                            std::string *FreeSlot = nullptr) const;
  Chain build(unsigned End, StringRef Slot) const;
  bool leavesGuardsAlone(const Chain &Found) const;
  void adopt(Chain Found);
  void extendTo(unsigned End);

  const Job &J;
  const Environment &Env;
  const clang::CompilerInvocation &Unit;
  bool SkipsLibraryTemplates;
  std::string Source;
  MacroOptions Macros;
  std::vector<SearchFolder> Folders;
  /// A digest of all other options.
  std::string Options;
  ArrayRef<std::string> Forced;
  SourcePrefix Prefix;
  Chain Links;
};

} // namespace gpuir

#endif // GPUIR_FRONTEND_CACHE_HEADERCACHE_H

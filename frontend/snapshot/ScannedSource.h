// A source file, prepared so that other sources can start like it.
//
// Two sources seldom have the same first bytes, because of their comments. So
// the comments and blank lines at the top are cut out of the text that Clang
// lexes, and line notes keep the line numbers as they were.
//
// The boundaries are only proposals. A snapshot is taken where Clang's own
// preprocessor turns out to stand between two lines of the main file.

#ifndef GPUIR_FRONTEND_SNAPSHOT_SCANNEDSOURCE_H
#define GPUIR_FRONTEND_SNAPSHOT_SCANNEDSOURCE_H

#include "frontend/support/Serialization.h"

namespace gpuir {

/// The end of a line at which a snapshot may be worth taking: the start of the
/// file, an #include, or an #endif that follows one.
struct Boundary {
  /// In the text that Clang lexes, and in the file.
  unsigned Offset = 0;
  unsigned OriginalOffset = 0;
  /// The header that the line names, if it does.
  std::string Header;
  /// Whether a declaration with parentheses or braces comes before it.
  bool FollowsCode = false;
  /// The line is not the file's: see Hoisting.h.
  bool IsHoisted = false;
  /// The boundaries of the lines that stand for the header's first includes.
  std::vector<unsigned> Leading;
};

/// A line that is to be put into a source.
struct Inclusion {
  /// With its quotes or angle brackets.
  std::string Header;
  /// The indices of the lines that stand for the header's first includes.
  std::vector<unsigned> Leading;
};
GPUIR_FIELDS(Inclusion, Header, Leading)

/// The last is one of a source's includes, and the others are put before that.
using HoistedLines = std::vector<Inclusion>;

/// How the includes of a source are to be rearranged.
struct IncludeChanges {
  /// In the order of the includes. See Hoisting.h.
  std::vector<HoistedLines> Hoisted;
  /// The names of the headers whose includes are cut. See RepeatChecker.h.
  std::vector<std::string> Repeated;

  bool empty() const { return Hoisted.empty() && Repeated.empty(); }
};
GPUIR_FIELDS(IncludeChanges, Hoisted, Repeated)

/// An #include that has been cut out of the text.
struct RepeatedInclude {
  /// With its angle brackets.
  std::string Header;
  unsigned Offset;
};

/// The line that starts at Offset has the number Line.
struct LineNote {
  unsigned Offset;
  unsigned Line;
};

struct ScannedSource {
  /// What Clang lexes.
  std::string Text;
  /// The offsets in Text at which something is missing.
  std::vector<unsigned> Cuts;
  std::vector<LineNote> Notes;
  std::vector<Boundary> Boundaries;
  std::vector<RepeatedInclude> Repeats;

  /// The text from the boundary before \p Index up to that one.
  StringRef textBefore(size_t Index) const {
    return StringRef(Text).slice(Index ? Boundaries[Index - 1].Offset : 0,
                                 Boundaries[Index].Offset);
  }
};

/// \p Original ends in a null byte, as a MemoryBuffer does.
ScannedSource scanSource(StringRef Original,
                         const IncludeChanges &Changes = {});

/// The includes that a header has before all else but its guard.
struct LeadingIncludes {
  /// Empty if there is none, or only `#pragma once`.
  std::string Guard;
  std::vector<std::string> Headers;
};
LeadingIncludes scanLeadingIncludes(StringRef Header);

/// Takes for each unit a hash of the text before each of its boundaries.
/// Returns for each the boundaries after which fewer units go the same way.
std::vector<std::vector<unsigned>>
findBranchPoints(ArrayRef<std::vector<uint64_t>> Units);

} // namespace gpuir

#endif // GPUIR_FRONTEND_SNAPSHOT_SCANNEDSOURCE_H

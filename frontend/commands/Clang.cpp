// clang, clang++ and amdclang, read through Clang's own option table. Every
// other family ends here too.

#include "codegen/target/Vendor.h"
#include "frontend/Files.h"
#include "frontend/commands/Families.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Option/ArgList.h"

using namespace llvm;
using namespace clang::options;
using opt::Arg;

namespace gpuir {

static bool isAnyOf(const Arg &A, ArrayRef<ID> Options) {
  return any_of(Options,
                [&](ID Option) { return A.getOption().matches(Option); });
}

/// What gpuir decides itself, and what concerns only the host's object or link.
static bool isIrrelevant(const Arg &A) {
  // Clang's table files this one with the linker's -u.
  if (isAnyOf(A, {OPT_undef}))
    return false;
  return A.getOption().hasFlag(LinkerInput | LinkOption) ||
         isAnyOf(A, {OPT_Action_Group,
                     OPT_o,
                     OPT_M_Group,
                     OPT_emit_llvm,
                     OPT_Link_Group,
                     OPT_L,
                     OPT_shared,
                     OPT_static,
                     OPT_Wa_COMMA,
                     OPT_Xassembler,
                     OPT_Xoffload_linker,
                     OPT_Xcuda_fatbinary,
                     OPT_v,
                     OPT__HASH_HASH_HASH,
                     OPT_pipe,
                     OPT_save_temps_EQ,
                     OPT_offload_device_only,
                     OPT_offload_host_only,
                     OPT_offload_host_device,
                     OPT_offload_new_driver,
                     OPT_no_offload_new_driver,
                     OPT_offload_link,
                     OPT_offload_compress,
                     OPT_gpu_bundle_output,
                     OPT_no_gpu_bundle_output,
                     OPT_cuda_include_ptx_EQ,
                     OPT_no_cuda_include_ptx_EQ,
                     OPT_ptxas_path_EQ,
                     OPT_flto_EQ,
                     OPT_fno_lto,
                     OPT_foffload_lto_EQ,
                     OPT_fno_offload_lto,
                     OPT_fopenmp_target_jit,
                     OPT_fuse_ld_EQ,
                     OPT_fcolor_diagnostics,
                     OPT_fno_color_diagnostics,
                     OPT_fdiagnostics_color_EQ,
                     OPT_fansi_escape_codes,
                     OPT_clang_ignored_gcc_optimization_f_Group,
                     OPT_clang_ignored_f_Group,
                     OPT__param,
                     OPT_pg,
                     OPT_fcf_protection_EQ,
                     OPT_fstack_clash_protection}) ||
         (A.getOption().matches(OPT_Wp_COMMA) && A.getNumValues() != 0 &&
          StringRef(A.getValue()).starts_with("-M"));
}

/// Some of LLVM's options for debugging write files, or run a program.
static bool isForDebuggingLLVM(StringRef Option) {
  return any_of(ArrayRef<StringRef>{"file", "path", "-dir", "exec", "dump",
                                    "print", "view", "dot-", "output", "-log",
                                    "trace"},
                [&](StringRef Word) {
                  return Option.take_front(Option.find('=')).contains(Word);
                });
}

/// Why \p A is not honoured, or nothing if it is.
static StringRef reasonToDrop(const Arg &A) {
  if (isAnyOf(A, {OPT_fplugin_EQ, OPT_fplugin_arg, OPT_fpass_plugin_EQ}))
    return "gpuir loads no plugins";
  if (isAnyOf(A,
              {OPT_ftime_trace, OPT_ftime_trace_EQ, OPT__serialize_diags,
               OPT_fsave_optimization_record, OPT_fsave_optimization_record_EQ,
               OPT_foptimization_record_file_EQ, OPT_gsplit_dwarf,
               OPT_gsplit_dwarf_EQ, OPT_save_stats_EQ, OPT_fstack_usage,
               OPT_gen_cdb_fragment_path, OPT_fproc_stat_report_EQ,
               OPT_fmodules, OPT_fmodule_output_EQ}))
    return "gpuir writes no side files";
  if (isAnyOf(A, {OPT_fsanitize_EQ, OPT_fgpu_sanitize, OPT_coverage,
                  OPT_fprofile_arcs, OPT_ftest_coverage, OPT_fcoverage_mapping,
                  OPT_fprofile_generate, OPT_fprofile_generate_EQ,
                  OPT_fprofile_instr_generate, OPT_fprofile_instr_generate_EQ,
                  OPT_fprofile_use_EQ, OPT_fprofile_instr_use_EQ,
                  OPT_fprofile_sample_use_EQ, OPT_fdebug_macro}))
    return "gpuir neither instruments device code nor reads profiles";
  if (isAnyOf(A, {OPT_Rpass_EQ, OPT_Rpass_missed_EQ, OPT_Rpass_analysis_EQ}))
    return "gpuir prints no optimisation remarks";
  if (isAnyOf(A, {OPT_include_pch}))
    return "a precompiled header for the host does not fit the device";
  if (isAnyOf(A, {OPT_fopenacc}))
    return "OpenACC regions are not compiled";
  if (isAnyOf(A, {OPT_working_directory}))
    return "the entry's directory is used";
  return A.getOption().hasFlag(Unsupported) ? "Clang does not support it" : "";
}

/// nvcc's host compiler sees device code only to preprocess it, with the macros
/// of its instruction set, and the two must agree on the layout of types.
static bool reachesDeviceFromHost(const Arg &A) {
  return isAnyOf(A, {OPT_Preprocessor_Group,
                     OPT_m_x86_Features_Group,
                     OPT_march_EQ,
                     OPT_std_EQ,
                     OPT_stdlib_EQ,
                     OPT__sysroot_EQ,
                     OPT_nostdinc,
                     OPT_nostdincxx,
                     OPT_pthread,
                     OPT_funsigned_char,
                     OPT_fsigned_char,
                     OPT_fno_unsigned_char,
                     OPT_fno_signed_char,
                     OPT_fshort_enums,
                     OPT_fshort_wchar,
                     OPT_fpack_struct_EQ,
                     OPT_fms_extensions,
                     OPT_fno_rtti,
                     OPT_fno_exceptions,
                     OPT_ftemplate_depth_EQ,
                     OPT_fconstexpr_depth_EQ,
                     OPT_ffile_prefix_map_EQ,
                     OPT_fmacro_prefix_map_EQ,
                     OPT_gcc_toolchain,
                     OPT_gcc_install_dir_EQ});
}

static bool isGPUArchitecture(StringRef Name) {
  return Name.starts_with("sm_") || Name.starts_with("gfx");
}

namespace {

class ClangFlagReader {
public:
  ClangFlagReader(const opt::InputArgList &List, Translation &T,
                  FlagOrigin Origin)
      : List(List), T(T), Origin(Origin) {}

  Error run() {
    Pending.assign(List.begin(), List.end());
    for (Next = 0; Next != Pending.size();)
      if (Error E = read(*Pending[Next++]))
        return E;
    for (const Vendor *V : NamedVendors)
      T.addVendor(*V);
    return Error::success();
  }

private:
  /// The words of \p A, as they were written.
  std::vector<std::string> words(const Arg &A) const {
    unsigned End = Next == Pending.size() ? List.getNumInputArgStrings()
                                          : Pending[Next]->getIndex();
    std::vector<std::string> Words;
    for (unsigned I = A.getIndex(); I != End; ++I)
      Words.emplace_back(List.getArgString(I));
    return Words;
  }

  Error read(const Arg &A);
  Error readUnknown(StringRef Flag);
  bool readGPU(const Arg &A, StringRef Flag);
  bool readToolkit(const Arg &A, StringRef Flag);
  Expected<bool> readOpenMP(const Arg &A, StringRef Flag);
  bool readFrontendOption(const Arg &A, StringRef Flag);
  bool readTriple(StringRef Text);

  const opt::InputArgList &List;
  Translation &T;
  FlagOrigin Origin;
  std::vector<const Arg *> Pending;
  size_t Next = 0;
  std::vector<const Vendor *> NamedVendors;
};

} // namespace

/// Returns whether \p Text is the triple of a GPU.
bool ClangFlagReader::readTriple(StringRef Text) {
  Triple Target(Text);
  const Vendor *V = Vendor::find(Target);
  if (V)
    NamedVendors.push_back(V);
  return Target.isGPU();
}

bool ClangFlagReader::readGPU(const Arg &A, StringRef Flag) {
  StringRef Value = A.getNumValues() ? A.getValue(A.getNumValues() - 1) : "";
  if (isAnyOf(A, {OPT_offload_arch_EQ})) {
    for (StringRef Values : A.getValues())
      for (StringRef Arch : split(Values, ','))
        T.addArchitecture(Arch);
    T.Offload = true;
  } else if (isAnyOf(A, {OPT_no_offload_arch_EQ})) {
    erase_if(T.Architectures, [&](StringRef Arch) {
      return Value == "all" || is_contained(A.getValues(), Arch);
    });
  } else if (isAnyOf(A, {OPT_offload_targets_EQ})) {
    for (StringRef Text : A.getValues())
      readTriple(Text);
    T.Offload = true;
  } else if (isAnyOf(A, {OPT_Xopenmp_target, OPT_Xopenmp_target_EQ})) {
    if (!Value.consume_front("-march=") &&
        !Value.consume_front("--offload-arch=")) {
      StringRef Whom = A.getNumValues() == 2
                           ? StringRef(A.getValue()).split('-').first
                           : "device";
      T.replace(Flag, {"-Xarch_" + Whom.str(), Value.str()});
      return true;
    }
    T.addArchitecture(Value);
  } else if (isAnyOf(A, {OPT_march_EQ, OPT_mcpu_EQ}) &&
             isGPUArchitecture(Value)) {
    T.addArchitecture(Value);
  } else if (isAnyOf(A, {OPT_target}) && readTriple(Value)) {
    T.TargetsGPUDirectly = true;
  } else {
    return false;
  }
  T.absorb(Flag, "the profile");
  return true;
}

bool ClangFlagReader::readToolkit(const Arg &A, StringRef Flag) {
  if (isAnyOf(A, {OPT_cuda_path_EQ, OPT_rocm_path_EQ,
                  OPT_rocm_device_lib_path_EQ})) {
    T.ToolkitHint = absolutePath(A.getValue(), T.Directory);
    // Clang finds HIP's headers through it.
    T.keep(words(A));
  } else if (isAnyOf(A, {OPT_no_offload_inc, OPT_offload_inc})) {
    T.VendorHeaders = isAnyOf(A, {OPT_offload_inc});
    T.absorb(Flag, "the choice of headers");
  } else if (isAnyOf(A, {OPT_no_offloadlib, OPT_offloadlib})) {
    T.VendorLibraries = isAnyOf(A, {OPT_offloadlib});
    T.absorb(Flag, "the choice of libraries");
  } else if (isAnyOf(A, {OPT_Xcuda_ptxas})) {
    addAssemblerFlags(std::string(A.getValue()), T);
  } else if (isAnyOf(A, {OPT_fgpu_rdc, OPT_fno_gpu_rdc})) {
    T.Settings.Relocatable = isAnyOf(A, {OPT_fgpu_rdc});
    T.keep(words(A));
  } else {
    return false;
  }
  return true;
}

Expected<bool> ClangFlagReader::readOpenMP(const Arg &A, StringRef Flag) {
  if (isAnyOf(A, {OPT_fopenmp, OPT_fopenmp_EQ, OPT_fno_openmp})) {
    T.OpenMP = !isAnyOf(A, {OPT_fno_openmp});
    T.absorb(Flag, "the language");
    return true;
  }
  // Clang's driver takes `=N` and then forgets it unless the bare flag is
  // there.
  if (isAnyOf(A, {OPT_fopenmp_target_debug, OPT_fno_openmp_target_debug}))
    T.Settings.DebugKind = isAnyOf(A, {OPT_fopenmp_target_debug});
  else if (!isAnyOf(A, {OPT_fopenmp_target_debug_EQ}))
    return false;
  else if (Error E =
               parseDebugKind(A.getValue()).moveInto(T.Settings.DebugKind))
    return E;
  T.absorb(Flag, "the debug kind");
  return true;
}

/// The options after -Xclang that must not reach the front end. Their value
/// follows another -Xclang.
bool ClangFlagReader::readFrontendOption(const Arg &A, StringRef Flag) {
  if (!isAnyOf(A, {OPT_Xclang}) || Next == Pending.size() ||
      !isAnyOf(*Pending[Next], {OPT_Xclang}))
    return false;
  StringRef Option = A.getValue();
  bool IsPlugin = Option == "-load" || Option == "-add-plugin" ||
                  Option.starts_with("-plugin");
  bool Debugs = Origin != FlagOrigin::User && Option == "-mllvm" &&
                isForDebuggingLLVM(Pending[Next]->getValue());
  if (!IsPlugin && !Debugs && Option != "-include-pch")
    return false;
  std::string Both = (Flag + " -Xclang " + Pending[Next++]->getValue()).str();
  // CMake names the header itself beside its precompiled form.
  if (IsPlugin)
    T.drop(Both, "gpuir loads no plugins");
  else if (Debugs)
    T.drop(Both, "gpuir writes no side files");
  else
    T.ignore(Both);
  return true;
}

Error ClangFlagReader::readUnknown(StringRef Flag) {
  if (Origin != FlagOrigin::User) {
    T.drop(Flag, "Clang does not know it");
    return Error::success();
  }
  std::string Nearest;
  bool IsClose = clang::getDriverOptTable().findNearest(
                     Flag, Nearest, opt::Visibility(ClangOption)) <= 2;
  return fail("unknown Clang flag '" + Flag + "'" +
              (IsClose ? didYouMean(Flag, {Nearest}) : ""));
}

Error ClangFlagReader::read(const Arg &A) {
  std::string Flag = join(words(A), " ");
  if (isAnyOf(A, {OPT_INPUT, OPT__DASH_DASH})) {
    for (const char *Path : A.getValues())
      T.Sources.push_back({Path, T.SourceType});
    return Error::success();
  }
  // Older Clangs chose the present device runtime with this.
  if (StringRef(Flag).ends_with("openmp-target-new-runtime")) {
    T.ignore(Flag);
    return Error::success();
  }
  if (isAnyOf(A, {OPT_UNKNOWN}))
    return readUnknown(Flag);
  if (isAnyOf(A, {OPT_x})) {
    T.SourceType = StringRef(A.getValue()) == "none" ? "" : A.getValue();
    T.absorb(Flag, "the language");
    return Error::success();
  }
  if (isAnyOf(A, {OPT_driver_mode})) {
    T.CSourceType = StringRef(A.getValue()) == "g++" ? "c++" : "";
    T.absorb(Flag, "the language");
    return Error::success();
  }
  if (isAnyOf(A, {OPT_fsycl}))
    return fail("SYCL is not supported");

  Expected<bool> IsOpenMP = readOpenMP(A, Flag);
  if (!IsOpenMP)
    return IsOpenMP.takeError();
  if (*IsOpenMP || readGPU(A, Flag) || readToolkit(A, Flag) ||
      readFrontendOption(A, Flag))
    return Error::success();

  bool IsForeignWarning = Origin == FlagOrigin::OtherCompiler &&
                          isAnyOf(A, {OPT_W_Group, OPT_pedantic_Group});
  if (isIrrelevant(A) || IsForeignWarning ||
      (Origin == FlagOrigin::HostCompiler && !reachesDeviceFromHost(A)))
    T.ignore(Flag);
  else if (StringRef Why = reasonToDrop(A); !Why.empty())
    T.drop(Flag, Why);
  else if (Origin != FlagOrigin::User && isAnyOf(A, {OPT_mllvm}) &&
           isForDebuggingLLVM(A.getValue()))
    T.drop(Flag, "gpuir writes no side files");
  // Clang's driver would look for a precompiled form of the header first.
  else if (isAnyOf(A, {OPT_include}))
    T.replace(Flag, {"-Xclang", "-include", "-Xclang", A.getValue()});
  else
    T.keep(words(A));
  return Error::success();
}

Error readClangFlags(Arguments Args, Translation &T, FlagOrigin Origin) {
  SmallVector<const char *> Words;
  for (const std::string &Word : Args)
    if (!Word.empty())
      Words.push_back(Word.c_str());
  unsigned MissingIndex = 0;
  unsigned MissingCount = 0;
  opt::InputArgList List = clang::getDriverOptTable().ParseArgs(
      Words, MissingIndex, MissingCount, opt::Visibility(ClangOption));
  if (MissingCount)
    return fail("'" + Twine(Words[MissingIndex]) + "' needs a value");
  return ClangFlagReader(List, T, Origin).run();
}

} // namespace gpuir

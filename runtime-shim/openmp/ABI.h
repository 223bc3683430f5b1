// The data that Clang 22 and libomptarget 22 share with a device runtime.

#pragma once

#include "Target.h"

namespace gpuir {

/// A construct's place in the source.
struct Ident;

enum ExecutionMode : uint8_t {
  /// One thread runs the kernel, and the others wait for its parallel regions.
  GenericMode = 1,
  /// All threads run the kernel. With both bits, OpenMPOpt has made it so.
  SPMDMode = 2
};

/// `<kernel>_kernel_environment`, as far as the device reads it.
struct KernelEnvironment {
  /// Cleared by OpenMPOpt where it gives the kernel a worker loop of its own.
  uint8_t UseGenericStateMachine;
  uint8_t MayUseNestedParallelism;
  uint8_t Mode;
};

/// A kernel's first argument. It is valid only if the kernel has a reduction.
struct LaunchEnvironment {
  uint32_t TeamsArrived;
  uint32_t TeamsStored;
  void *ReductionBuffer;
};

struct DeviceEnvironment {
  uint32_t DebugMask;
  uint32_t NumDevices;
  uint32_t DeviceNum;
  uint32_t DynamicSharedBytes;
  uint64_t ClockFrequency;
  uint64_t IndirectCallTable;
  uint64_t IndirectCallTableSize;
  uint64_t HardwareParallelism;
};
static_assert(sizeof(LaunchEnvironment) == 16 &&
              sizeof(DeviceEnvironment) == 48);

/// A loop's schedule is one of these, and modifiers.
enum Schedule : uint32_t {
  StaticChunked = 1,
  Static = 2,
  Dynamic = 3,
  Guided = 4,
  FromRuntime = 5,
  Auto = 6,
  StaticChunkedSimd = 13,
  GuidedSimd = 14,
  FromRuntimeSimd = 15,
  DistributeChunked = 27,
  Distribute = 28,
  ScheduleKindMask = 31,
  OrderedModifier = 64
};

} // namespace gpuir

/// In the address space where Clang puts those of a program, or they would not
/// override the runtime's.
#ifdef __AMDGPU__
#define MODULE_CONSTANT const __gpu_global
#else
#define MODULE_CONSTANT const
#endif

extern "C" {
extern __gpu_constant gpuir::DeviceEnvironment __omp_rtl_device_environment;
extern MODULE_CONSTANT uint32_t __omp_rtl_debug_kind;

int printf(const char *Format, ...);
void *malloc(size_t Size);
void free(void *Memory);
}

// What the parts of gpuir's OpenCL library share.

#pragma once

#define BUILTIN __attribute__((overloadable, always_inline))

// From primitives.c.

/// 64 words of local memory, for the work-group functions.
local ulong *__gpuir_scratch(void);
uint __gpuir_wave_size(void);
/// The \p Value of lane \p From. Lanes 0 to \p Lanes - 1 all call it.
uint __gpuir_shuffle(uint Value, uint From, uint Lanes);
void __gpuir_wave_barrier(uint Lanes);

// libclc reads the global offset and the number of dimensions from the wrong
// hidden arguments. These are their places from code object version 5 on.

#define HIDDEN(Type, Offset)                                                   \
  ((constant Type *)((constant char *)__builtin_amdgcn_implicitarg_ptr() + Offset))

uint __attribute__((overloadable)) get_work_dim() { return *HIDDEN(ushort, 64); }

size_t __attribute__((overloadable)) get_global_offset(uint Dim) {
  return Dim < 3 ? HIDDEN(ulong, 40)[Dim] : 0;
}

size_t __attribute__((overloadable)) get_global_id(uint Dim) {
  size_t Size = Dim < 3 ? HIDDEN(ushort, 12)[Dim] : 1;
  return get_global_offset(Dim) + get_group_id(Dim) * Size + get_local_id(Dim);
}

#include "test/executor/Device.h"
#include "llvm/Support/DynamicLibrary.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace gpuir::executor {

std::vector<std::string> nvptxParameters(const Range &Grid,
                                         ArrayRef<Argument> Arguments,
                                         uint32_t &LocalBytes) {
  std::vector<std::string> Parameters;
  for (const Argument &A : Arguments) {
    Parameters.push_back(A.LocalSize ? bytesOf(LocalBytes) : A.Bytes);
    LocalBytes += alignTo(A.LocalSize, 128);
  }
  for (uint64_t Hidden : {Grid.Offset[0], Grid.Offset[1], Grid.Offset[2],
                          uint64_t(Grid.Dimensions)})
    Parameters.push_back(bytesOf(Hidden));
  return Parameters;
}

namespace {
class CudaDevice final : public Device {
public:
  Error open(StringRef Cubin) {
    std::string Problem;
    Driver = sys::DynamicLibrary::getPermanentLibrary("libcuda.so.1", &Problem);
    if (!Driver.isValid())
      return fail("there is no CUDA driver: " + Problem);
    void *Context = nullptr;
    if (Error E = call("cuInit", 0U))
      return E;
    if (Error E = call("cuDevicePrimaryCtxRetain", &Context, 0))
      return E;
    if (Error E = call("cuCtxSetCurrent", Context))
      return E;
    return call("cuModuleLoadData", &Loaded, Cubin.str().c_str());
  }

  Expected<uint64_t> upload(StringRef Bytes) override {
    uint64_t Address = 0;
    if (Error E = call("cuMemAlloc_v2", &Address, Bytes.size()))
      return E;
    if (Error E =
            call("cuMemcpyHtoD_v2", Address, Bytes.bytes_begin(), Bytes.size()))
      return E;
    return Address;
  }

  Expected<std::string> download(uint64_t Address, size_t Size) override {
    std::string Bytes(Size, 0);
    if (Error E = call("cuMemcpyDtoH_v2", Bytes.data(), Address, Size))
      return E;
    return Bytes;
  }

  Error launch(StringRef Kernel, const Range &Grid,
               ArrayRef<Argument> Arguments) override {
    void *Entry = nullptr;
    if (Error E =
            call("cuModuleGetFunction", &Entry, Loaded, Kernel.str().c_str()))
      return E;
    uint32_t LocalBytes = 0;
    std::vector<std::string> Parameters =
        nvptxParameters(Grid, Arguments, LocalBytes);
    std::vector<void *> Pointers;
    for (std::string &Parameter : Parameters)
      Pointers.push_back(Parameter.data());
    if (Error E = call("cuLaunchKernel", Entry, Lo_32(Grid.groups(0)),
                       Lo_32(Grid.groups(1)), Lo_32(Grid.groups(2)),
                       Lo_32(Grid.Local[0]), Lo_32(Grid.Local[1]),
                       Lo_32(Grid.Local[2]), LocalBytes, nullptr,
                       Pointers.data(), nullptr))
      return E;
    return call("cuCtxSynchronize");
  }

private:
  template <typename... Types> Error call(const char *Name, Types... Args) {
    auto *Entry =
        reinterpret_cast<int (*)(Types...)>(Driver.getAddressOfSymbol(Name));
    if (!Entry)
      return fail(Twine("the CUDA driver lacks ") + Name);
    if (int Status = Entry(Args...))
      return fail(Twine(Name) + " failed with error " + Twine(Status));
    return Error::success();
  }

  sys::DynamicLibrary Driver;
  void *Loaded = nullptr;
};
} // namespace

Expected<std::unique_ptr<Device>> createCudaDevice(StringRef Cubin) {
  auto GPU = std::make_unique<CudaDevice>();
  if (Error E = GPU->open(Cubin))
    return E;
  return GPU;
}

} // namespace gpuir::executor

# For distributions other than Debian; see docs/install.md.
name: gpuir
channels: [conda-forge]
dependencies:
  - clangdev 22.*
  - clangxx 22.*
  - lld 22.*
  - llvmdev 22.*
  - llvm-openmp 22.*
  - rocm-device-libs
  - cmake >=3.25
  - ninja
  - nlohmann_json
  - zlib
  - zstd

cmake_minimum_required(VERSION 3.20)
project(Consumer LANGUAGES C CXX)

find_package(Guard 0.1 REQUIRED CONFIG)

# conda's MLIR brings a newer C++ library than the compiler's.
add_link_options(LINKER:--allow-shlib-undefined)

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE Guard::Guard MLIR LLVM)

add_executable(npu-opt npu-opt.cpp)
target_link_libraries(npu-opt PRIVATE Guard::Tools MLIR LLVM)

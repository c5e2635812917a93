cmake_minimum_required(VERSION 3.20)
project(Consumer LANGUAGES C CXX)

find_package(Guard 0.1 REQUIRED CONFIG)

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE Guard::Guard MLIR LLVM)
# conda's MLIR brings a newer C++ library than the compiler's.
target_link_options(consumer PRIVATE LINKER:--allow-shlib-undefined)

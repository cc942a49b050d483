cmake_minimum_required(VERSION 3.21)
project(mixwell_examples LANGUAGES C)

find_package(mixwell 0.1 CONFIG REQUIRED)
foreach(program fit self_check)
  add_executable(${program} ${program}.c)
  target_link_libraries(${program} PRIVATE mixwell::mixwell)
endforeach()

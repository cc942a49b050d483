cmake_minimum_required(VERSION 3.21)
file(STRINGS pyproject.toml version_line REGEX "^version = ")
string(REGEX MATCH "[0-9.]+" version "${version_line}")
project(mixwell VERSION ${version} LANGUAGES CXX)

option(MIXWELL_PYTHON "Build the Python extension" ON)
option(MIXWELL_WERROR "Treat warnings as errors" OFF)
set(MIXWELL_LANES "" CACHE STRING "For tests on x86-64: only the kernels of 4 or 8 lanes, on AVX2")
set(MIXWELL_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
option(MIXWELL_CCACHE "Share objects with other copies of the source, through ccache"
  $ENV{MIXWELL_CCACHE})

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# The pinned headers come from Python packages: other Boost versions give other bits.
set(MIXWELL_HEADERS "" CACHE STRING "Folders with the pinned Boost and JSON headers, if not Python's")
if(MIXWELL_PYTHON)
  find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
endif()
set(header_folders ${MIXWELL_HEADERS})
if(NOT header_folders)
  find_package(Python 3.11 REQUIRED COMPONENTS Interpreter)
  foreach(package libboost_headers nlohmann_json)
    execute_process(
      COMMAND ${Python_EXECUTABLE} -c "import ${package} as p; print(p.__path__[0])"
      OUTPUT_VARIABLE folder OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    list(APPEND header_folders ${folder}/include)
  endforeach()
endif()

foreach(header boost/math boost/hash2 boost/config boost/config.hpp boost/assert.hpp nlohmann)
  unset(found)
  find_path(found ${header} PATHS ${header_folders} NO_DEFAULT_PATH NO_CACHE)
  if(NOT found)
    message(FATAL_ERROR "The pinned headers must include ${header}, but '${header_folders}' lacks it")
  endif()
  string(REGEX MATCH "^[a-z]+" library ${header})
  set(${library}_folder ${found}/${library})
endforeach()

# ccache hashes paths, so links in the build folder give every copy the same relative ones.
set(cpp ${PROJECT_SOURCE_DIR}/cpp)
if(MIXWELL_CCACHE AND NOT CMAKE_BINARY_DIR STREQUAL PROJECT_SOURCE_DIR)
  set(cpp ${CMAKE_BINARY_DIR}/cpp)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/cpp ${cpp} SYMBOLIC)
  file(MAKE_DIRECTORY ${CMAKE_BINARY_DIR}/pinned)
  file(CREATE_LINK ${boost_folder} ${CMAKE_BINARY_DIR}/pinned/boost SYMBOLIC)
  file(CREATE_LINK ${nlohmann_folder} ${CMAKE_BINARY_DIR}/pinned/nlohmann SYMBOLIC)
  set(header_folders ${CMAKE_BINARY_DIR}/pinned)
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${CMAKE_BINARY_DIR} ccache)
  set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
endif()

# No fused or reordered arithmetic, and no library call folded at compile time: see
# docs/reproducibility.md.
add_library(settings INTERFACE)
target_include_directories(settings INTERFACE ${cpp} ${cpp}/include ${CMAKE_BINARY_DIR}/generated)
target_include_directories(settings SYSTEM INTERFACE ${header_folders})
target_compile_options(settings INTERFACE
  -fno-fast-math -ffp-contract=off -fno-math-errno -fno-trapping-math
  -Wall -Wextra -Wno-missing-field-initializers -Wno-psabi $<$<BOOL:${MIXWELL_WERROR}>:-Werror>
  $<$<CXX_COMPILER_ID:GNU>:-fvect-cost-model=dynamic -Wno-maybe-uninitialized>
  $<$<CXX_COMPILER_ID:Clang,AppleClang>:-Wno-bitwise-instead-of-logical>)
foreach(function exp expm1 log log1p pow sin cos tan asin)
  target_compile_options(settings INTERFACE -fno-builtin-${function})
endforeach()

if(MIXWELL_SANITIZE)
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -g1 -D_GLIBCXX_ASSERTIONS")
  add_compile_options(-fsanitize=${MIXWELL_SANITIZE} -fno-sanitize-recover=all)
  # The dearest checks to compile, of faults that AddressSanitizer finds anyway.
  add_compile_options(-fno-sanitize=null,object-size,vptr -fno-inline-functions)
endif()

# Each file in cpp/families is a family.
file(GLOB family_files CONFIGURE_DEPENDS ${cpp}/families/*.hpp)
set(kernel_sources ${cpp}/kernels/joint.cpp ${cpp}/kernels/table.cpp ${cpp}/math/gamma.cpp)
foreach(file ${family_files})
  get_filename_component(family ${file} NAME_WE)
  configure_file(cpp/kernels/family.cpp.in generated/${family}.cpp @ONLY)
  list(APPEND kernel_sources ${CMAKE_BINARY_DIR}/generated/${family}.cpp)
  string(APPEND family_list "MIXWELL_FAMILY(${family})\n")
endforeach()
file(CONFIGURE OUTPUT generated/families.inc CONTENT "${family_list}")

file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS ${cpp}/*.cpp)
list(FILTER engine_sources EXCLUDE REGEX "/cpp/bindings/[^/]*$")
list(REMOVE_ITEM engine_sources ${kernel_sources})
add_library(mixwell SHARED ${engine_sources})
find_package(Threads REQUIRED)
target_link_libraries(mixwell PRIVATE settings Threads::Threads)
target_include_directories(mixwell INTERFACE $<BUILD_INTERFACE:${cpp}/include>)
target_precompile_headers(mixwell PRIVATE <algorithm> <array> <atomic> <functional> <memory>
  <numeric> <optional> <span> <stdexcept> <string> <variant> <vector>)
set_property(SOURCE ${cpp}/math/libm.cpp PROPERTY SKIP_PRECOMPILE_HEADERS ON)
set_property(SOURCE ${cpp}/api/operations.cpp
  PROPERTY COMPILE_DEFINITIONS MIXWELL_VERSION="${PROJECT_VERSION}")
if(NOT APPLE)
  target_link_options(mixwell PRIVATE LINKER:-z,nodelete)  # worker threads outlive any dlclose
endif()

function(add_kernels isa name width)
  add_library(kernels_${isa} OBJECT ${kernel_sources})
  target_link_libraries(kernels_${isa} PRIVATE settings)
  target_compile_definitions(kernels_${isa} PRIVATE
    MIXWELL_ISA=${isa} MIXWELL_ISA_NAME="${name}" MIXWELL_WIDTH=${width})
  target_compile_options(kernels_${isa} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fpeel-loops> ${ARGN})
  target_sources(mixwell PRIVATE $<TARGET_OBJECTS:kernels_${isa}>)
endfunction()

set(processor ${CMAKE_SYSTEM_PROCESSOR})
if(APPLE AND CMAKE_OSX_ARCHITECTURES)
  set(processor ${CMAKE_OSX_ARCHITECTURES})
endif()
if(processor MATCHES "aarch64|arm64")
  add_kernels(baseline neon 2)
elseif(MIXWELL_LANES)
  add_kernels(baseline "${MIXWELL_LANES} lanes" ${MIXWELL_LANES} -mavx2)
  set_property(SOURCE ${cpp}/kernels/dispatch.cpp PROPERTY COMPILE_DEFINITIONS MIXWELL_ONE_WIDTH)
else()
  add_kernels(baseline baseline 2)
  add_kernels(avx2 avx2 4 -mavx2 -mtune=haswell)
  add_kernels(avx512 avx512 8 -mavx512f -mavx512dq -mavx512vl -mavx512bw -mprefer-vector-width=512)
endif()

if(MIXWELL_PYTHON)
  find_package(pybind11 CONFIG REQUIRED)
  pybind11_add_module(_core NO_EXTRAS ${cpp}/bindings/python.cpp)
  target_link_libraries(_core PRIVATE mixwell)
  set_target_properties(_core PROPERTIES INSTALL_RPATH "$<IF:$<BOOL:${APPLE}>,@loader_path,$ORIGIN>")
  install(TARGETS _core LIBRARY DESTINATION mixwell)
  set(library_folder mixwell)
  set(include_folder mixwell/include)
  set(package_folder mixwell/cmake)
else()
  set(library_folder lib)
  set(include_folder include)
  set(package_folder lib/cmake/mixwell)
endif()

# The library, its header and a CMake package: see docs/c-interface.md.
install(TARGETS mixwell EXPORT mixwell
  LIBRARY DESTINATION ${library_folder} INCLUDES DESTINATION ${include_folder})
install(FILES cpp/include/mixwell.h DESTINATION ${include_folder})
install(EXPORT mixwell NAMESPACE mixwell:: FILE mixwellConfig.cmake DESTINATION ${package_folder})
include(CMakePackageConfigHelpers)
write_basic_package_version_file(mixwellConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_BINARY_DIR}/mixwellConfigVersion.cmake DESTINATION ${package_folder})

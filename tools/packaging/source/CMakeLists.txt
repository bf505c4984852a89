cmake_minimum_required(VERSION 3.16)
project(Brisance VERSION @version@ LANGUAGES C)

option(BRISANCE_STOCK_FILES "Build the stock hulls, effects and books in; if not, the game serves them" ON)

file(GLOB sources src/*.c)
add_library(brisance ${sources})
add_library(Brisance::brisance ALIAS brisance)
set_target_properties(brisance PROPERTIES C_STANDARD 11 C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON
  DEFINE_SYMBOL BRS_BUILDING_SHARED VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
target_include_directories(brisance
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>
  PRIVATE src)
if(NOT BRISANCE_STOCK_FILES)
  target_compile_definitions(brisance PRIVATE BRS_NO_STOCK_FILES)
endif()

# Whatever the game's own flags, a world must come out the same on every machine.
if(MSVC)
  target_compile_options(brisance PRIVATE /fp:precise /utf-8 /experimental:c11atomics)
else()
  target_compile_options(brisance PRIVATE -fno-fast-math -ffp-contract=off -fno-tree-vectorize)
  target_link_libraries(brisance PRIVATE m)
endif()
if(MINGW) # or the DLL needs libgcc's beside it
  target_link_options(brisance PRIVATE -static-libgcc)
endif()

if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  include(CMakePackageConfigHelpers)
  write_basic_package_version_file(BrisanceConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
  install(TARGETS brisance EXPORT BrisanceConfig)
  install(DIRECTORY include/brisance DESTINATION include)
  install(EXPORT BrisanceConfig NAMESPACE Brisance:: DESTINATION lib/cmake/Brisance)
  install(FILES ${PROJECT_BINARY_DIR}/BrisanceConfigVersion.cmake DESTINATION lib/cmake/Brisance)
endif()

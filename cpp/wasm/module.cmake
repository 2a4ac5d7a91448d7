# The WebAssembly module: core.wasm, its glue core.mjs and the typings core.d.ts. Only the build
# loads the second module, tables.wasm.

# Eigen's vector code is off: the hot loops use cpp/core/simd.h, and elsewhere it only adds size.
target_compile_options(fogwalk PUBLIC
  -Oz -flto -msimd128 -fwasm-exceptions -fno-rtti -fno-threadsafe-statics -fno-c++-static-destructors)
target_compile_definitions(fogwalk PUBLIC
  NDEBUG EIGEN_DONT_VECTORIZE EIGEN_NO_IO EMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0)
set_source_files_properties(${hot_sources} PROPERTIES COMPILE_OPTIONS "-O2;-fno-unroll-loops")

enable_language(C)
file(GLOB bindings CONFIGURE_DEPENDS cpp/wasm/*.cpp)
list(FILTER bindings EXCLUDE REGEX "/tables.cpp$")
add_executable(core ${bindings} cpp/wasm/no_printf.c)
add_executable(tables cpp/wasm/tables.cpp cpp/wasm/boundary.cpp)

# The C library's mathematics without its tables, which are 15 kB that gzip cannot shrink:
# Emscripten's table-free pow, log and log2, our exp, and only as many digits of 2/π as the sine of
# a double needs.
set(musl ${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl)
add_library(small_math OBJECT
  ${musl}/src/math/pow_small.c ${musl}/src/math/log_small.c ${musl}/src/math/log2_small.c
  ${musl}/src/math/__rem_pio2_large.c cpp/wasm/small_exp.c)
target_include_directories(small_math PRIVATE
  ${musl}/src/internal ${musl}/src/include ${musl}/arch/emscripten ${musl}/arch/generic)
target_compile_options(small_math PRIVATE -O2 -w -fno-builtin-pow)
set_source_files_properties(${musl}/src/math/__rem_pio2_large.c PROPERTIES COMPILE_OPTIONS
  "-Oz;-D__LDBL_MAX_EXP__=1024;-D__LDBL_MANT_DIG__=53")

# The minimal runtime takes the bytes from its caller and names no file, URL or Node module, so
# the glue passes through any bundler. The low threshold keeps cold code out of hot functions.
set(link_options
  -Oz -Wno-version-check -fwasm-exceptions -fno-rtti -lembind --no-entry
  -Wl,-mllvm,-inline-threshold=0
  --js-library=${CMAKE_CURRENT_LIST_DIR}/imports.js
  -sMINIMAL_RUNTIME -sEXPORT_KEEPALIVE -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sFILESYSTEM=0
  -sALLOW_MEMORY_GROWTH -sINITIAL_HEAP=1MB -sSTACK_SIZE=1MB -sMALLOC=emmalloc -sABORTING_MALLOC=0
  -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT -sTEXTDECODER=2)
foreach(module core tables)
  target_link_libraries(${module} PRIVATE fogwalk small_math)
  target_link_options(${module} PRIVATE ${link_options})
  set_target_properties(${module} PROPERTIES
    SUFFIX .mjs LINK_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/imports.js)
endforeach()
target_link_options(core PRIVATE --emit-tsd=core.d.ts)
# The first link builds Emscripten's system libraries, and a second one would warn while it waits.
add_dependencies(tables core)

# `make` builds build/bot.wasm from the .c and .cpp files in src. `make test` runs the tests natively.

CLANG ?= $(if $(WASI_SDK_PATH),"$(WASI_SDK_PATH)/bin/clang",clang)
SOURCES = $(wildcard src/*.c src/*.cpp)
INPUTS = $(SOURCES) $(wildcard src/*.h src/*.hpp sdk/*.h) Makefile
HAS_CPP = $(filter %.cpp,$(SOURCES))
FLAGS = -Wall -Wextra -Isdk

build/bot.wasm: $(INPUTS)
	@mkdir -p build
	$(CLANG) --target=wasm32-wasi -mexec-model=reactor -O2 -msimd128 -fno-exceptions $(FLAGS) $(SOURCES) \
		$(if $(HAS_CPP),-lc++ -lc++abi) -Wl,--stack-first,-z,stack-size=1048576 -o $@

test: $(INPUTS) tests/test.c
	@mkdir -p build
	$(CC) -g $(FLAGS) $(SOURCES) tests/test.c $(if $(HAS_CPP),-lstdc++) -lm -o build/test
	build/test

.PHONY: test

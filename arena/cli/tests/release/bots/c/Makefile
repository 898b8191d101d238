# `make` builds build/bot.wasm from all the C and C++ under src. `make test` runs the tests natively.

CLANG ?= $(if $(WASI_SDK_PATH),"$(WASI_SDK_PATH)/bin/clang",clang)
OPTIMIZE ?= -O2
WASM = $(CLANG) --target=wasm32-wasi $(OPTIMIZE) -msimd128 -fno-exceptions -D_WASI_EMULATED_PROCESS_CLOCKS
SOURCES := $(sort $(shell find src -name '*.c' -o -name '*.cc' -o -name '*.cpp'))
HAS_CPP = $(filter-out %.c,$(SOURCES))
FLAGS = -Wall -Wextra -Isdk $(if $(filter %.c,$<),,-std=gnu++17)
STACK_BYTES = 1048576

build/bot.wasm: $(SOURCES:%=build/wasm/%.o)
	$(WASM) -mexec-model=reactor $^ $(if $(HAS_CPP),-lc++ -lc++abi) -lwasi-emulated-process-clocks \
		-Wl,--stack-first,-z,stack-size=$(STACK_BYTES) -o $@

# In the folder of the data files, if there is one.
test: $(patsubst %,build/native/%.o,$(SOURCES) tests/test.c)
	$(CC) $^ $(if $(HAS_CPP),-lstdc++) -lm -o build/test
	$(if $(wildcard data),cd data && ../,)build/test

# Every time, so that no change is ever missed.
build/wasm/%.o: % always
	@mkdir -p $(@D)
	$(WASM) $(FLAGS) -c $< -o $@

build/native/%.o: % always
	@mkdir -p $(@D)
	$(CC) -g $(FLAGS) -c $< -o $@

.PHONY: test always

# The simulated driver, built twice: under ASan and UBSan, and as a race checker.
sim_source = $(srcdir)/tests/cuda-sim
sim_sanitized = tests/cuda-sim/sanitized
sim_races = tests/cuda-sim/races
sim_parts = driver.o memory.o scheduler.o stream.o
sim_headers = $(sim_source)/counts.h $(sim_source)/device.hpp $(sim_source)/simulator.hpp

sim_cxx = $(CXX) -std=c++17 -g -fPIC -ffp-contract=off $(WARNINGS) -I$(abs_srcdir)/kernels $(CUDA_CFLAGS)
sim_as_kernel = -x c++ -include $(abs_srcdir)/tests/cuda-sim/device.hpp -Wno-unknown-pragmas
sim_compile_sanitized = $(sim_cxx) -O1 $(sanitizers)
sim_compile_races = $(sim_cxx) -O0 -fsanitize=thread --param=tsan-instrument-func-entry-exit=0
sim_link = -shared -Wl,-Bsymbolic -lboost_context

$(sim_sanitized)/%.o: $(sim_source)/%.cpp $(sim_headers)
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(sim_compile_sanitized) -c $< -o $@

$(sim_races)/%.o: $(sim_source)/%.cpp $(sim_headers)
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(sim_cxx) -O2 -c $< -o $@

# The fatbin depends on every header that its source includes.
$(sim_sanitized)/%.cu.o: %.cu %.fatbin $(sim_headers)
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(sim_compile_sanitized) $(sim_as_kernel) -c $< -o $@

$(sim_races)/%.cu.o: %.cu %.fatbin $(sim_headers)
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(sim_compile_races) $(sim_as_kernel) -c $< -o $@

$(sim_sanitized)/libcuda.so.1: $(addprefix $(sim_sanitized)/,$(sim_parts) $(cuda_sources:=.o))
	$(AM_V_GEN)$(CXX) $(sanitizers) $^ $(sim_link) -o $@

$(sim_races)/libcuda.so.1: $(addprefix $(sim_races)/,$(sim_parts) races.o $(cuda_sources:=.o))
	$(AM_V_GEN)$(CXX) $^ $(sim_link) -o $@

clean-local:
	rm -rf $(sim_sanitized) $(sim_races)

EXTRA_DIST += \
	tests/cuda-sim/counts.h \
	tests/cuda-sim/device.hpp \
	tests/cuda-sim/driver.cpp \
	tests/cuda-sim/memory.cpp \
	tests/cuda-sim/races.cpp \
	tests/cuda-sim/scheduler.cpp \
	tests/cuda-sim/simulator.hpp \
	tests/cuda-sim/stream.cpp \
	tests/cuda-sim/test_kernels.py

if HAVE_SIMULATOR
check_DATA += $(sim_sanitized)/libcuda.so.1 $(sim_races)/libcuda.so.1

check_PROGRAMS += tests/cuda-sim/test-failures
tests_cuda_sim_test_failures_CFLAGS = $(test_cflags)
tests_cuda_sim_test_failures_LDADD = $(test_libraries)
tests_cuda_sim_test_failures_SOURCES = tests/cuda-sim/test-failures.c

check_PROGRAMS += tests/cuda-sim/test-seams
tests_cuda_sim_test_seams_CFLAGS = $(test_cflags)
tests_cuda_sim_test_seams_LDADD = $(test_libraries)
tests_cuda_sim_test_seams_SOURCES = tests/cuda-sim/test-seams.c
TESTS += tests/cuda-sim/test-seams

check_PROGRAMS += tests/cuda-sim/test-field-memory
tests_cuda_sim_test_field_memory_CFLAGS = $(test_cflags)
tests_cuda_sim_test_field_memory_LDADD = $(test_libraries)
tests_cuda_sim_test_field_memory_SOURCES = tests/cuda-sim/test-field-memory.c
TESTS += tests/cuda-sim/test-field-memory

check_PROGRAMS += tests/cuda-sim/test-traffic
tests_cuda_sim_test_traffic_CFLAGS = $(test_cflags)
tests_cuda_sim_test_traffic_LDADD = $(test_libraries)
tests_cuda_sim_test_traffic_SOURCES = tests/cuda-sim/test-traffic.c

check_PROGRAMS += tests/cuda-sim/test-runtime
tests_cuda_sim_test_runtime_CFLAGS = $(test_cflags)
tests_cuda_sim_test_runtime_LDADD = $(test_libraries)
tests_cuda_sim_test_runtime_SOURCES = tests/cuda-sim/test-runtime.c

check_PROGRAMS += tests/cuda-sim/test-auto
tests_cuda_sim_test_auto_CFLAGS = $(test_cflags)
tests_cuda_sim_test_auto_LDFLAGS = -Wl,--wrap=sf_os_clock,--wrap=sf_os_spare_seconds,--wrap=sf_os_sleep \
	-Wl,--wrap=sf_specimen_draw,--wrap=sf_trial_run
tests_cuda_sim_test_auto_LDADD = $(test_libraries)
tests_cuda_sim_test_auto_SOURCES = tests/cuda-sim/test-auto.c

TESTS += tests/cuda-sim/test-auto tests/cuda-sim/test-runtime tests/cuda-sim/test-traffic
TESTS += tests/cuda-sim/test-failures tests/cuda-sim/test_kernels.py
AM_TESTS_ENVIRONMENT += \
	export SIM_COMPILE_SANITIZED='$(sim_compile_sanitized) $(sim_as_kernel)' \
	       SIM_COMPILE_RACES='$(sim_compile_races) $(sim_as_kernel)' \
	       SIM_LINK='$(CXX) $(sim_link)';
endif

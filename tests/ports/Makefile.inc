# What scripts/check-ports builds in each of its folders.
EXTRA_PROGRAMS += tests/ports/digests
tests_ports_digests_SOURCES = tests/ports/digests.c $(suite_sources)
tests_ports_digests_LDFLAGS = $(seamfield_check_LDFLAGS)
tests_ports_digests_LDADD = $(seamfield_check_LDADD)
digests: tests/ports/digests$(EXEEXT)

if HAVE_GIMP
EXTRA_PROGRAMS += tests/ports/gimp-console
tests_ports_gimp_console_SOURCES = tests/ports/gimp-windows.c
tests_ports_gimp_console_CPPFLAGS = $(seamfield_CPPFLAGS)
tests_ports_gimp_console_LDFLAGS = $(plugin_seamfield_LDFLAGS)
tests_ports_gimp_console_LDADD = $(seamfield_LDADD)
tests_ports_gimp_console_DEPENDENCIES = seamfield$(EXEEXT)
endif

EXTRA_DIST += tests/ports/conftest.py tests/ports/libintl.h tests/ports/test_engines.py \
	tests/ports/test_windows.py

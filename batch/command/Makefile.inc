# The command. It lies in a subfolder of the plug-in's, where it finds the catalogues, and where
# GIMP does not try to start it. Of GIMP's libraries it uses only the one that reads colours.
commanddir = $(plugindir)/command
command_PROGRAMS = seamfield
seamfield_SOURCES = $(batch_list_sources) $(atlas_list_sources) \
	batch/command/gimp.c batch/command/gimp.h \
	batch/command/help.c batch/command/help.h \
	batch/command/main.c \
	batch/command/model.c batch/command/model.h \
	batch/command/names.c batch/command/names.h \
	batch/command/run.c batch/command/run.h
seamfield_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir) $(COMMAND_CFLAGS:-I%=-isystem %)
seamfield_LDFLAGS = $(AM_LDFLAGS) $(COMMAND_LDFLAGS)
seamfield_LDADD = libfilters.a libkernels.a $(manifest) $(COMMAND_LIBS) $(FILTERS_LIBS)

# The page takes its options from the command's help.
if CAN_MAKE_MAN_PAGE
man1_MANS = seamfield.1
endif
CLEANFILES += seamfield.1
seamfield.1: docs/seamfield.1.in scripts/options-to-man.awk seamfield$(EXEEXT)
	$(AM_V_GEN)LC_ALL=C.UTF-8 LANGUAGE= $(AWK) -v version=$(PACKAGE_VERSION) \
		-f $(srcdir)/scripts/options-to-man.awk $< >$@.part && mv $@.part $@

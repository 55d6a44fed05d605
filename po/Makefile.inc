# GIMP looks for a plug-in's catalogues beside it, in locale/LANG/LC_MESSAGES/seamfield.mo.
languages = de es fr
EXTRA_DIST += $(languages:%=po/%.po)

if HAVE_GIMP
catalogues = $(languages:%=locale/%/LC_MESSAGES/seamfield.mo)
nobase_plugin_DATA = $(catalogues)
CLEANFILES += $(catalogues) po/seamfield.pot stage/plug-ins/seamfield/locale

locale/%/LC_MESSAGES/seamfield.mo: po/%.po
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(MSGFMT) --check -o $@ $<

noinst_DATA += stage/plug-ins/seamfield/locale
stage/plug-ins/seamfield/locale:
	$(AM_V_GEN)$(MKDIR_P) $(@D) locale && ln -sfn ../../../locale $@

po/seamfield.pot: $(plugin_seamfield_SOURCES) $(seamfield_SOURCES) \
		$(seamfield_distance_field_so_SOURCES) $(libbatch_a_SOURCES) $(libfilters_a_SOURCES) \
		$(libkernels_a_SOURCES)
	$(AM_V_GEN)$(MKDIR_P) $(@D) && xgettext --from-code=UTF-8 --keyword=_ --keyword=N_ --no-location \
		--keyword=SF_MESSAGE --add-comments=TRANSLATORS --package-name=$(PACKAGE_NAME) -o $@ $^

update-po: po/seamfield.pot
	for language in $(languages); do msgmerge --update --backup=none $(srcdir)/po/$$language.po $<; done
endif

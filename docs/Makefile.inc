if HAVE_GIMP
# GIMP's Help opens these from the plug-in's folder: as web pages, or without cmark-gfm as they are.
manual_sources = $(wildcard $(addprefix $(srcdir)/docs/,*.md images/* gimp-help.xml head.html)) \
	$(srcdir)/NEWS.md
to_html = sed -E 's/\.md([")\#])/.html\1/g'

manual/en/gimp-help.xml: $(manual_sources)
	$(AM_V_GEN)rm -rf manual && $(MKDIR_P) $(@D) && cp -R $(srcdir)/docs/images $(@D) && chmod -R u+w $(@D)
if HAVE_CMARK
	@for page in $(filter %.md,$^); do \
		{ cat $(srcdir)/docs/head.html && $(to_html) $$page | $(CMARK) --extension table; } \
			>$(@D)/$$(basename $$page .md).html || exit; \
	done && $(to_html) $(srcdir)/docs/gimp-help.xml >$@
else
	@$(INSTALL_DATA) $(filter %.md %.xml,$^) $(@D)
endif

staged_manual = stage/plug-ins/seamfield/manual
$(staged_manual): manual/en/gimp-help.xml
	$(AM_V_GEN)$(MKDIR_P) $(@D) && ln -sfn ../../../manual $@
noinst_DATA += $(staged_manual)
CLEANFILES += $(staged_manual)

mostlyclean-local:
	rm -rf manual

install-data-local: manual/en/gimp-help.xml
	$(MKDIR_P) "$(DESTDIR)$(plugindir)/manual/en/images"
	$(INSTALL_DATA) manual/en/*.* "$(DESTDIR)$(plugindir)/manual/en"
	$(INSTALL_DATA) manual/en/images/* "$(DESTDIR)$(plugindir)/manual/en/images"

uninstall-local:
	rm -rf "$(DESTDIR)$(plugindir)/manual"
endif

/* Translations, for the code that GIMP does not start as a plug-in. */
#pragma once

#include <glib/gi18n.h>

#define SF_TEXT_DOMAIN "seamfield"

/* `file` lies in the plug-in's folder, and is not a link. */
static inline void
sf_bind_catalogues (const char *file)
{
  g_autofree char *folder = g_path_get_dirname (file);
  g_autofree char *catalogues = g_build_filename (folder, "locale", NULL);

#ifdef G_OS_WIN32
  /* The live filter runs under GIMP's code page, which need not be UTF-8. */
  g_autofree wchar_t *wide = g_utf8_to_utf16 (catalogues, -1, NULL, NULL, NULL);

  wbindtextdomain (SF_TEXT_DOMAIN, wide);
#else
  bindtextdomain (SF_TEXT_DOMAIN, catalogues);
#endif
  bind_textdomain_codeset (SF_TEXT_DOMAIN, "UTF-8");
}

#include "filters/common/measuring.h"

#include "core/choice.h"
#include "filters/common/model.h"
#include "filters/common/os.h"

/* It takes a process of its own, since GIMP and the shell wait for the end of this one. */
void
sf_start_measuring_if_due (void)
{
  g_autofree char *program =
    g_build_filename (sf_model_plug_in_folder (), "command", "seamfield-check", NULL);

  if (sf_choice_claim_measuring ())
    sf_os_start_in_background (program, "--measure-missing");
}

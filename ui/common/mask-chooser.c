#include "ui/common/dialog.h"

enum
{
  NO_ITEM = -1
};

typedef struct
{
  GimpProcedureConfig *config;
  const char *argument;
  int readings; /* at the last update */
} State;

static void
show_argument (GimpIntComboBox *chooser)
{
  const State *state = g_object_get_data (G_OBJECT (chooser), "state");
  g_autoptr (GimpItem) mask = NULL;

  g_object_get (state->config, state->argument, &mask, NULL);
  gimp_int_combo_box_set_active (chooser, mask ? gimp_item_get_id (mask) : NO_ITEM);
}

static void
take_choice (GimpIntComboBox *chooser, const State *state)
{
  int id;

  if (gimp_int_combo_box_get_active (chooser, &id))
    g_object_set (state->config, state->argument,
                  id == NO_ITEM ? NULL : gimp_drawable_get_by_id (id), NULL);
}

GtkWidget *
sf_controls_add_mask_chooser (SfControls controls, const char *name)
{
  GParamSpec *argument = g_object_class_find_property (G_OBJECT_GET_CLASS (controls.config), name);
  State *state = g_memdup2 (&(State) { controls.config, argument->name, 0 }, sizeof *state);
  GtkWidget *chooser = gimp_int_combo_box_new (_ ("None"), NO_ITEM, NULL);

  g_object_set (chooser, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "hexpand", TRUE, NULL);
  sf_controls_add_for (controls, name,
                       gimp_label_int_widget_new (g_param_spec_get_nick (argument), chooser));
  g_object_set_data_full (G_OBJECT (chooser), "state", state, g_free);
  g_signal_connect (chooser, "changed", G_CALLBACK (take_choice), state);
  g_signal_connect_object (controls.config, "notify", G_CALLBACK (show_argument), chooser,
                           G_CONNECT_SWAPPED);

  return chooser;
}

/* Takes the list. */
static void
offer_items (GimpIntComboBox *chooser, GimpItem **items)
{
  for (int i = 0; items[i]; i++)
    {
      g_autofree char *name = gimp_item_get_name (items[i]);

      gimp_int_combo_box_append (chooser, GIMP_INT_STORE_VALUE, gimp_item_get_id (items[i]),
                                 GIMP_INT_STORE_LABEL, name, -1);
      if (gimp_item_is_group (items[i]))
        offer_items (chooser, gimp_item_get_children (items[i]));
    }

  g_free (items);
}

void
sf_mask_chooser_update (GtkWidget *chooser, GimpImage *image, int readings)
{
  GimpIntComboBox *combo = GIMP_INT_COMBO_BOX (chooser);
  State *state = g_object_get_data (G_OBJECT (chooser), "state");

  if (state->readings == readings)
    return;

  state->readings = readings;
  g_signal_handlers_block_by_func (chooser, take_choice, state);
  gtk_list_store_clear (GTK_LIST_STORE (gtk_combo_box_get_model (GTK_COMBO_BOX (chooser))));
  gimp_int_combo_box_append (combo, GIMP_INT_STORE_VALUE, NO_ITEM, GIMP_INT_STORE_LABEL, _ ("None"),
                             -1);
  offer_items (combo, (GimpItem **) gimp_image_get_layers (image));
  offer_items (combo, (GimpItem **) gimp_image_get_channels (image));
  show_argument (combo);
  g_signal_handlers_unblock_by_func (chooser, take_choice, state);
}

/* Keeps unsaved text on disk, so that a crash, a signal or a logout does not lose it. */
#pragma once

#include <gtk/gtk.h>

/* Stores the buffer's text shortly, or removes the draft. Call it after every change. */
void clinic_draft_update(GtkTextBuffer *buffer, gboolean unsaved);
/* What an earlier run left unsaved, or NULL. */
char *clinic_draft_recover(void);

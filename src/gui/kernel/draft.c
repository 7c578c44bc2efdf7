#include "gui/kernel/draft.h"

#include <glib/gstdio.h>

#define DELAY_MILLISECONDS 500

static char *draft_path(void)
{
    return g_build_filename(g_get_user_state_dir(), "gpu-clinic", "unsaved-kernel.cl", NULL);
}

static guint timer;

static gboolean store(gpointer buffer)
{
    g_autofree char *path = draft_path(), *folder = g_path_get_dirname(path), *text = NULL;

    timer = 0;
    g_object_get(buffer, "text", &text, NULL);
    /* Where this fails, the editor still asks before it closes. */
    g_mkdir_with_parents(folder, 0700);
    g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL);
    return G_SOURCE_REMOVE;
}

void clinic_draft_update(GtkTextBuffer *buffer, gboolean unsaved)
{
    g_autofree char *path = draft_path();

    if (!unsaved) {
        g_clear_handle_id(&timer, g_source_remove);
        g_unlink(path);
    } else if (!timer) {
        timer = g_timeout_add_full(G_PRIORITY_DEFAULT, DELAY_MILLISECONDS, store,
                                   g_object_ref(buffer), g_object_unref);
    }
}

char *clinic_draft_recover(void)
{
    g_autofree char *path = draft_path(), *text = NULL;

    return g_file_get_contents(path, &text, NULL, NULL) ? g_utf8_make_valid(text, -1) : NULL;
}

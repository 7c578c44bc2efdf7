#include "gui/shell/watch.h"

#include "diagnose/registry.h"

/* A package or a driver changes several files in a row. */
#define QUIET_MILLISECONDS 1000

typedef struct {
    ClinicSession *session;
    GHashTable *monitors; /* By folder */
    guint timer;
} Watch;

static gboolean on_quiet(gpointer data)
{
    Watch *watch = data;

    if (clinic_session_is_scanning(watch->session) || clinic_tasks_load_device())
        return G_SOURCE_CONTINUE;
    watch->timer = 0;
    clinic_session_machine_changed(watch->session);
    return G_SOURCE_REMOVE;
}

static void on_event(Watch *watch)
{
    g_clear_handle_id(&watch->timer, g_source_remove);
    watch->timer = g_timeout_add(QUIET_MILLISECONDS, on_quiet, watch);
}

static void add_folder(Watch *watch, const char *path)
{
    if (g_hash_table_contains(watch->monitors, path))
        return;
    g_autoptr(GFile) folder = g_file_new_for_path(path);
    GFileMonitor *monitor = g_file_monitor_directory(folder, G_FILE_MONITOR_NONE, NULL, NULL);

    if (!monitor)
        return;
    g_signal_connect_swapped(monitor, "changed", G_CALLBACK(on_event), watch);
    g_hash_table_insert(watch->monitors, g_strdup(path), monitor);
}

/* Which folders the loader reads is known only after a scan. */
static void on_changed(ClinicSession *session, Watch *watch)
{
    const ClinicSnapshot *snapshot = clinic_session_get_snapshot(session);

    if (!snapshot || !clinic_session_is_live(session))
        return;
    add_folder(watch, "/dev/dri");
    add_folder(watch, clinic_registry_default_folder(snapshot));
    CLINIC_EACH(const ClinicIcd, icd, snapshot->icds) {
        g_autofree char *folder = g_path_get_dirname(icd->path);

        add_folder(watch, folder);
    }
}

static void watch_free(gpointer data)
{
    g_autofree Watch *watch = data;

    g_clear_handle_id(&watch->timer, g_source_remove);
    g_hash_table_unref(watch->monitors);
}

void clinic_watch_attach(ClinicSession *session)
{
    Watch *watch = g_new0(Watch, 1);

    watch->session = session;
    watch->monitors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
    g_signal_connect(session, "changed", G_CALLBACK(on_changed), watch);
    g_object_set_data_full(G_OBJECT(session), "watch", watch, watch_free);
}

/* Preloaded into a GTK program: prints the time once its first frame is drawn, and ends it. */
#include <dlfcn.h>
#include <gtk/gtk.h>
#include <stdio.h>
#include <unistd.h>

static gboolean rendered;

static gboolean on_render(GSignalInvocationHint *hint, guint count, const GValue *values,
                          gpointer data)
{
    rendered = TRUE;
    return TRUE;
}

static gboolean on_after_paint(GSignalInvocationHint *hint, guint count, const GValue *values,
                               gpointer data)
{
    if (!rendered)
        return TRUE;
    dprintf(STDOUT_FILENO, "%" G_GINT64_FORMAT "\n", g_get_real_time());
    _exit(0);
}

static void hook(GType type, const char *signal, GSignalEmissionHook function)
{
    g_type_class_ref(type);
    g_signal_add_emission_hook(g_signal_lookup(signal, type), 0, function, NULL, NULL);
}

int g_application_run(GApplication *application, int argc, char **argv)
{
    int (*run)(GApplication *, int, char **) = dlsym(RTLD_NEXT, "g_application_run");

    hook(GDK_TYPE_SURFACE, "render", on_render);
    hook(GDK_TYPE_FRAME_CLOCK, "after-paint", on_after_paint);
    return run(application, argc, argv);
}

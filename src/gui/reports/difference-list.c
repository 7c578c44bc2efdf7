#include "gui/reports/difference-list.h"

#include "gui/widgets/widgets.h"

#include <glib/gi18n.h>

#define MOST_ROWS 100

GtkWidget *clinic_difference_list_new(gpointer const *differences, guint count)
{
    GtkWidget *list = clinic_list_new();
    guint rest = count - MIN(count, MOST_ROWS);

    for (guint i = 0; i < count - rest; i++) {
        const ClinicDifference *difference = differences[i];

        clinic_list_add_fact(list, difference->label, difference->summary);
    }
    if (rest)
        clinic_list_take_fact(
            list, "…", g_strdup_printf(ngettext("%u more change", "%u more changes", rest), rest));
    return list;
}

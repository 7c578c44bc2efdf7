#include "gui/compare/rows.h"

#include "gui/widgets/widgets.h"

/* Cells of equal width make the lines' columns align without a size group. */
static GtkBox *cells_new(void)
{
    return g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, "spacing", 12, NULL);
}

static void add_cell(GtkBox *cells, GtkWidget *cell)
{
    gtk_widget_set_valign(cell, GTK_ALIGN_START);
    gtk_widget_set_halign(cell, GTK_ALIGN_FILL);
    gtk_box_append(cells, cell);
}

static GtkWidget *heading_line_new(const char *text, const char *style)
{
    GtkWidget *label = clinic_label_new(text, style);

    g_object_set(label, "lines", 2, "ellipsize", PANGO_ELLIPSIZE_END, "tooltip-text", text, NULL);
    return label;
}

GtkWidget *clinic_compare_headings_new(const ClinicComparison *comparison, ClinicCompareView view)
{
    GtkBox *cells = cells_new();

    if (!view.stacked)
        add_cell(cells, gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    for (guint i = view.first; i < view.first + view.count; i++) {
        const ClinicComparisonColumn *column = comparison->columns->pdata[i];
        GtkWidget *heading = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
        GtkWidget *subtitle = heading_line_new(column->subtitle, "caption");

        gtk_widget_add_css_class(subtitle, "dim-label");
        gtk_box_append(GTK_BOX(heading), heading_line_new(column->title, "heading"));
        gtk_box_append(GTK_BOX(heading), subtitle);
        add_cell(cells, heading);
    }
    return GTK_WIDGET(cells);
}

GtkWidget *clinic_compare_row_new(const ClinicComparisonRow *row, ClinicCompareView view)
{
    char **values = (char **)row->cells->pdata + view.first;
    gboolean any = FALSE;

    for (guint i = 0; i < view.count; i++)
        any |= values[i] != NULL;
    if (!any)
        return NULL;

    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_VERTICAL, 3);
    GtkWidget *label = clinic_value_new(row->label, "compare-label");
    GtkBox *cells = cells_new();

    if (g_str_has_prefix(row->key, "CL_"))
        gtk_widget_set_tooltip_text(label, row->key);
    add_cell(view.stacked ? GTK_BOX(line) : cells, label);
    for (guint i = 0; i < view.count; i++)
        add_cell(cells, values[i] ? clinic_value_new(values[i], NULL)
                                  : clinic_label_new("–", "dim-label"));
    gtk_box_append(GTK_BOX(line), GTK_WIDGET(cells));
    if (row->hint)
        gtk_box_append(GTK_BOX(line), clinic_label_new(row->hint, "compare-hint"));
    gtk_widget_add_css_class(line, "compare-row");
    return line;
}

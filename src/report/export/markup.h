/* printf for Markdown and HTML. The only conversion is %s, and what it inserts stays text. */
#pragma once

#include <glib.h>

/* Inserted text is kept to one line, so it is safe in a heading, a list item or a table. */
void clinic_markdown_append(GString *out, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* A fenced block that no line of the text can close. */
void clinic_markdown_append_code(GString *out, const char *language, const char *text);

void clinic_html_append(GString *out, const char *format, ...) G_GNUC_PRINTF(2, 3);

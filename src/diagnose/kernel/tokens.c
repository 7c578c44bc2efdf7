#include "diagnose/kernel/tokens.h"

#include <string.h>

typedef enum {
    IN_CODE,
    AFTER_HASH,
    IN_PRAGMA,
    IN_DIRECTIVE,
} Mode;

typedef struct {
    GPtrArray *tokens;
    gint64 line;
    guint depth;
    guint conditions;
    Mode mode;
} Scanner;

static gboolean is_word(char c)
{
    return g_ascii_isalnum(c) || c == '_';
}

/* The end of the comment, literal or line continuation at `at`; or `at` itself. */
static const char *skip_ignored(const char *at)
{
    const char *end = at + 1;

    if (at[0] == '\\' && at[1] == '\n')
        return at + 2;
    if (at[0] == '/' && at[1] == '*') {
        end = strstr(at + 2, "*/");
        return end ? end + 2 : at + strlen(at);
    }

    gboolean comment = at[0] == '/' && at[1] == '/';

    if (!comment && *at != '"' && *at != '\'')
        return at;
    while (*end && *end != '\n' && (comment || *end != *at))
        end += end[0] == '\\' && end[1] ? 2 : 1;
    return !comment && *end == *at ? end + 1 : end;
}

static void enter_directive(Scanner *scanner, const char *name)
{
    if (g_str_has_prefix(name, "if"))
        scanner->conditions++;
    else if (g_str_equal(name, "endif") && scanner->conditions)
        scanner->conditions--;
    scanner->mode = g_str_equal(name, "pragma") ? IN_PRAGMA : IN_DIRECTIVE;
}

static void take(Scanner *scanner, const char *start, gsize length)
{
    g_autofree char *text = g_strndup(start, length);

    if (scanner->mode == IN_DIRECTIVE)
        return;
    if (scanner->mode == AFTER_HASH) {
        enter_directive(scanner, text);
        return;
    }
    if (*start == '#') {
        scanner->mode = AFTER_HASH;
        return;
    }
    if (strchr(")]}", *start) && scanner->depth)
        scanner->depth--;

    ClinicToken token = {g_steal_pointer(&text), scanner->line, scanner->depth,
                         scanner->conditions > 0, scanner->mode == IN_PRAGMA};

    g_ptr_array_add(scanner->tokens, g_memdup2(&token, sizeof token));
    if (strchr("([{", *start))
        scanner->depth++;
}

static void token_free(gpointer token)
{
    g_free(((ClinicToken *)token)->text);
    g_free(token);
}

GPtrArray *clinic_tokens_read(const char *source)
{
    Scanner scanner = {g_ptr_array_new_with_free_func(token_free), 1};

    for (const char *at = source, *end = NULL; *at; at = end) {
        end = skip_ignored(at);
        if (end == at) {
            for (end++; is_word(*at) && is_word(*end);)
                end++;
            if (*at == '\n')
                scanner.mode = IN_CODE;
            else if (g_ascii_isgraph(*at))
                take(&scanner, at, end - at);
        }
        for (; at < end; at++)
            scanner.line += *at == '\n';
    }
    return scanner.tokens;
}

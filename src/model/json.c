#include "model/json.h"

#include <glib/gi18n.h>
#include <math.h>

/* json-glib recurses without a limit, and does not say when a document merely stops early. */
static gboolean check_nesting(const char *text, GError **error)
{
    gboolean quoted = FALSE;
    int depth = 0;

    for (const char *at = text; *at; at++) {
        if (quoted && *at == '\\' && at[1])
            at++;
        else if (*at == '"')
            quoted = !quoted;
        else if (!quoted && (*at == '[' || *at == '{'))
            depth++;
        else if (!quoted && (*at == ']' || *at == '}'))
            depth--;
        if (depth > CLINIC_JSON_MAX_DEPTH) {
            g_set_error(error, CLINIC_ERROR, CLINIC_ERROR_INPUT,
                        _("The JSON is nested too deep: the limit is %d levels"),
                        CLINIC_JSON_MAX_DEPTH);
            return FALSE;
        }
    }
    if (quoted || depth > 0) {
        g_set_error_literal(error, CLINIC_ERROR, CLINIC_ERROR_INPUT,
                            _("The JSON is cut off before its end"));
        return FALSE;
    }
    return TRUE;
}

JsonObject *clinic_json_parse(const char *bytes, gsize length, GError **error)
{
    if (length > CLINIC_JSON_MAX_BYTES) {
        g_set_error_literal(error, CLINIC_ERROR, CLINIC_ERROR_INPUT,
                            _("The input is larger than the limit of 16 MiB"));
        return NULL;
    }

    g_autofree char *text = g_utf8_make_valid(bytes, (gssize)length);
    g_autoptr(JsonParser) parser = json_parser_new();
    g_autoptr(GError) cause = NULL;

    if (!check_nesting(text, error))
        return NULL;
    if (!json_parser_load_from_data(parser, text, -1, &cause)) {
        g_set_error(error, CLINIC_ERROR, CLINIC_ERROR_INPUT, _("The JSON is damaged on line %u"),
                    json_parser_get_current_line(parser));
        return NULL;
    }

    JsonNode *root = json_parser_get_root(parser);

    if (!root || !JSON_NODE_HOLDS_OBJECT(root)) {
        g_set_error_literal(error, CLINIC_ERROR, CLINIC_ERROR_INPUT,
                            _("The JSON does not hold an object"));
        return NULL;
    }
    return json_node_dup_object(root);
}

char *clinic_json_print(JsonObject *object, gboolean pretty)
{
    g_autoptr(JsonNode) root = json_node_init_object(json_node_alloc(), object);

    return json_to_string(root, pretty);
}

static JsonNode *member(JsonObject *object, const char *name, GType type)
{
    JsonNode *node = object ? json_object_get_member(object, name) : NULL;

    return node && json_node_get_value_type(node) == type ? node : NULL;
}

const char *clinic_json_text(JsonObject *object, const char *name)
{
    JsonNode *node = member(object, name, G_TYPE_STRING);

    return node ? json_node_get_string(node) : NULL;
}

gint64 clinic_json_int(JsonObject *object, const char *name)
{
    JsonNode *node = member(object, name, G_TYPE_INT64);

    return node ? json_node_get_int(node) : CLINIC_UNKNOWN;
}

double clinic_json_real(JsonObject *object, const char *name)
{
    JsonNode *node = member(object, name, G_TYPE_DOUBLE);

    if (!node)
        node = member(object, name, G_TYPE_INT64);
    return node ? json_node_get_double(node) : NAN;
}

gboolean clinic_json_flag(JsonObject *object, const char *name)
{
    JsonNode *node = member(object, name, G_TYPE_BOOLEAN);

    return node && json_node_get_boolean(node);
}

JsonObject *clinic_json_object(JsonObject *object, const char *name)
{
    JsonNode *node = member(object, name, JSON_TYPE_OBJECT);

    return node ? json_node_get_object(node) : NULL;
}

JsonArray *clinic_json_array(JsonObject *object, const char *name)
{
    JsonNode *node = member(object, name, JSON_TYPE_ARRAY);

    return node ? json_node_get_array(node) : NULL;
}

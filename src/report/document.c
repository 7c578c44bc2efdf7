#include "report/document.h"

#include <glib/gi18n.h>

static void copy_member(JsonObject *from, const char *name, JsonNode *node, gpointer to)
{
    json_object_set_member(to, name, json_node_ref(node));
}

static void annotate_gpu(JsonObject *object, const ClinicGpuStatus *status)
{
    JsonArray *path = json_array_new();

    CLINIC_EACH(const ClinicHop, hop, status->gpu->hops)
        json_array_add_string_element(path, hop->address);
    json_object_set_array_member(object, "pci_path", path);
    json_object_set_string_member(object, "verdict", clinic_verdict_name(status->verdict));
}

static void annotate_device(JsonObject *object, const ClinicDeviceStatus *status)
{
    json_object_set_string_member(object, "gpu", status->gpu ? status->gpu->id : NULL);
    json_object_set_string_member(object, "match", clinic_match_name(status->match));
    json_object_set_string_member(object, "verdict", clinic_verdict_name(status->verdict));
}

JsonObject *clinic_document_new(const ClinicDiagnosis *diagnosis)
{
    g_autoptr(JsonObject) facts = clinic_record_to_json(&clinic_snapshot_type, diagnosis->snapshot);
    JsonObject *document = json_object_new();
    JsonArray *findings = json_array_new();

    for (guint i = 0; i < diagnosis->gpus->len; i++)
        annotate_gpu(json_array_get_object_element(clinic_json_array(facts, "gpus"), i),
                     diagnosis->gpus->pdata[i]);
    for (guint i = 0; i < diagnosis->devices->len; i++)
        annotate_device(json_array_get_object_element(clinic_json_array(facts, "devices"), i),
                        diagnosis->devices->pdata[i]);
    CLINIC_EACH(const ClinicFinding, finding, diagnosis->findings)
        json_array_add_object_element(findings,
                                      clinic_record_to_json(&clinic_finding_type, finding));
    json_object_set_int_member(document, "format", CLINIC_DOCUMENT_FORMAT);
    json_object_set_array_member(document, "findings", findings);
    json_object_foreach_member(facts, copy_member, document);
    return document;
}

ClinicSnapshot *clinic_document_read(const char *bytes, gsize length, GError **error)
{
    g_autoptr(JsonObject) document = clinic_json_parse(bytes, length, error);

    if (!document)
        return NULL;
    if (clinic_json_int(document, "format") != CLINIC_DOCUMENT_FORMAT) {
        g_set_error_literal(error, CLINIC_ERROR, CLINIC_ERROR_INPUT,
                            _("This is not a report in format 1"));
        return NULL;
    }
    return clinic_record_from_json(&clinic_snapshot_type, document, error);
}

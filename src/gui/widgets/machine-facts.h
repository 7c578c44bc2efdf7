/* Facts of the machine that several pages show in the same words. */
#pragma once

#include "gui/widgets/status.h"

/* What came of opening the node. */
ClinicStatus clinic_node_status(const ClinicNode *node);
char *clinic_node_describe_access(const ClinicNode *node);
GtkWidget *clinic_node_notice_new(const ClinicNode *node);

/* "PCIe 1.0 x16 (up to PCIe 4.0 x16)", or NULL where the hop has no link. */
char *clinic_hop_describe_link(const ClinicHop *hop);
/* Whether the hop lies behind a switch on the card itself, where link figures mean nothing. */
gboolean clinic_hop_is_inside_card(const ClinicGpu *gpu, guint index);
/* "NAME=value" for each variable that affects OpenCL. */
GPtrArray *clinic_variables_describe(const ClinicAccount *account);

/* Appends rows for an outcome: how it ended and, folded, what the driver logged and printed. */
void clinic_list_add_outcome(GtkWidget *list, const char *key, const ClinicOutcome *outcome);

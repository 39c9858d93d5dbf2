// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/dialogs/field_combo_box.h"

#include "model/sources/table_sample.h"

#include <QWheelEvent>

namespace corehours {

FieldComboBox::FieldComboBox(QWidget* parent) : QComboBox(parent)
{
    const QList<std::pair<QString, QString>> choiceGroups[] = {
        {{tr("Not used"), ignoredField}},
        {{tr("Job ID"), "JobID"},
         {tr("Job ID, as 123.0"), "JobID:number"},
         {tr("Job name"), "JobName"},
         {tr("User"), "User"},
         {tr("Account or project"), "Account"},
         {tr("Unix group"), "Group"},
         {tr("Partition or queue"), "Partition"},
         {tr("QoS"), "QOS"},
         {tr("Cluster"), "Cluster"},
         {tr("State"), "State"},
         {tr("Exit code"), "ExitCode:number"},
         {tr("Exit code and signal, as 1:0"), "ExitCode"}},
        {{tr("Submit time"), "Submit"},
         {tr("Time it could first start"), "Eligible"},
         {tr("Start time"), "Start"},
         {tr("End time"), "End"}},
        {{tr("Run time, as 01:30:00"), "Elapsed"},
         {tr("Run time in seconds"), "Elapsed:seconds"},
         {tr("Run time in minutes"), "Elapsed:minutes"},
         {tr("Run time in hours"), "Elapsed:hours"},
         {tr("Time limit, as 01:30:00"), "Timelimit"},
         {tr("Time limit in seconds"), "Timelimit:seconds"},
         {tr("Time limit in minutes"), "Timelimit:minutes"},
         {tr("Time limit in hours"), "Timelimit:hours"}},
        {{tr("CPUs"), "AllocCPUS"},
         {tr("CPUs requested"), "ReqCPUS"},
         {tr("GPUs"), "AllocGRES:number"},
         {tr("Nodes"), "NNodes"},
         {tr("Nodes requested"), "ReqNodes"},
         {tr("Node names"), "NodeList"},
         {tr("Resources, as cpu=4,mem=8G"), "AllocTRES"},
         {tr("Resources requested, as cpu=4,mem=8G"), "ReqTRES"}},
        {{tr("Memory requested, as 8G"), "ReqMem"},
         {tr("Memory requested in bytes"), "ReqMem:bytes"},
         {tr("Memory requested in MB"), "ReqMem:MB"},
         {tr("Memory requested in GB"), "ReqMem:GB"},
         {tr("Memory used, as 8G"), "MaxRSS"},
         {tr("Memory used in bytes"), "MaxRSS:bytes"},
         {tr("Memory used in KB"), "MaxRSS:KB"},
         {tr("Memory used in MB"), "MaxRSS:MB"},
         {tr("Memory used in GB"), "MaxRSS:GB"}},
        {{tr("CPU time used, as 01:30:00"), "TotalCPU"},
         {tr("CPU time used in seconds"), "TotalCPU:seconds"},
         {tr("CPU time used in hours"), "TotalCPU:hours"}},
    };
    for (const auto& choices : choiceGroups) {
        if (count() > 0)
            insertSeparator(count());
        for (const auto& [label, field] : choices)
            addItem(label, field);
    }
    setMaxVisibleItems(20);
    setFocusPolicy(Qt::StrongFocus);
}

void FieldComboBox::setField(const QString& field)
{
    if (findData(field) < 0)
        addItem(tr("Slurm's %1").arg(field), field);
    setCurrentIndex(findData(field));
}

void FieldComboBox::wheelEvent(QWheelEvent* event)
{
    event->ignore();
}

} // namespace corehours

// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/data/run_gpus.h"
#include "model/query/applications.h"
#include "model/query/calendar.h"
#include "model/query/fields/field_lists.h"

namespace corehours {
namespace {

Field makeTupleField(Field field, Code DimensionTuple::* tupleMember, Column<Code> RunColumns::* codes,
                     Dictionary Dictionaries::* dictionary)
{
    field.dimensionSource = DimensionSource::Tuple;
    field.tupleMember = tupleMember;
    return makeTextField(std::move(field), codes, dictionary);
}

Field makeDimensionField(DimensionSource dimensionSource, Field field,
                         std::function<QString(const QueryContext&, Row)> getText = {})
{
    field.dimensionSource = dimensionSource;
    field.getText = std::move(getText);
    return field;
}

Field makePeriodField(Period period, const QString& title, const QString& example)
{
    const QString definition =
        "The %1 in the display zone, such as %2; hours are spread over the periods that a run covers.";
    return makeDimensionField(
        DimensionSource::Time,
        {getPeriodKey(period), title, Unit::Text, definition.arg(getPeriodKey(period), example), {Input::Start}});
}

QString getRunApplication(const QueryContext& context, Row row)
{
    const ApplicationIndex& applications = context.engine.applications();
    return applications.names().text(applications.getCode(row));
}

QString formatRunGpuTypes(const QueryContext& context, Row row)
{
    QStringList types;
    for (const GpuCount& gpus : getGpuTypes(context.data(), row))
        types.append(toQString(getGpuTypeLabel(gpus)));
    return types.join(',');
}

} // namespace

std::vector<Field> makeDimensionFields()
{
    constexpr Unit text = Unit::Text;
    return {
        makeTupleField({"cluster", "Cluster", text, "The cluster that the run belongs to.", {Input::Cluster}},
                       &DimensionTuple::cluster, &RunColumns::cluster, &Dictionaries::cluster),
        makeTupleField({"account",
                        "Account",
                        text,
                        "The account charged; a filter on it includes the accounts below.",
                        {Input::Account}},
                       &DimensionTuple::account, &RunColumns::account, &Dictionaries::account),
        makeTupleField({"user", "User", text, "Who submitted the job.", {Input::User}}, &DimensionTuple::user,
                       &RunColumns::user, &Dictionaries::user),
        makeTupleField({"group", "Group", text, "The Unix group that the job ran as.", {Input::Group}},
                       &DimensionTuple::group, &RunColumns::group, &Dictionaries::group),
        makeTupleField(
            {"partition", "Partition", text, "The partition that the run was placed in.", {Input::Partition}},
            &DimensionTuple::partition, &RunColumns::partition, &Dictionaries::partition),
        makeTupleField({"qos", "QoS", text, "The run's quality of service.", {Input::Qos}}, &DimensionTuple::qos,
                       &RunColumns::qos, &Dictionaries::qos),
        makeTupleField(
            {"state", "State", text, "How the run ended, or where it stood when the data was taken.", {Input::State}},
            &DimensionTuple::state, &RunColumns::state, &Dictionaries::state),
        makeTupleField({"wckey", "WCKey", text, "The workload characterisation key.", {Input::Wckey}},
                       &DimensionTuple::wckey, &RunColumns::wckey, &Dictionaries::wckey),
        makeTupleField({"reservation",
                        "Reservation",
                        text,
                        "The reservation that the run was submitted to.",
                        {Input::Reservation}},
                       &DimensionTuple::reservation, &RunColumns::reservation, &Dictionaries::reservation),
        makeTextField(
            makeDimensionField(DimensionSource::Reason,
                               {"reason",
                                "Reason",
                                text,
                                "The last cause of the run's wait other than priority or resources, as Slurm names it.",
                                {Input::Reason}}),
            &RunColumns::reason, &Dictionaries::reason),
        makeDimensionField(
            DimensionSource::Application,
            {.key = "application",
             .title = "Application",
             .definition = "The job name without its run-specific tail, unless one of your rules names it.",
             .requiredInputs = {Input::JobName},
             .storedColumn = &RunSchema::jobName},
            getRunApplication),
        makeDimensionField(DimensionSource::GpuType,
                           {"gpu_type",
                            "GPU type",
                            text,
                            "The type of the allocated GPUs; a mixed run's hours are split by its GPUs.",
                            {Input::Gpus}},
                           formatRunGpuTypes),
        makeDimensionField(DimensionSource::Node,
                           {.key = "node",
                            .title = "Node",
                            .definition = "A node of the run; its hours are split equally over its nodes.",
                            .requiredInputs = {Input::NodeList},
                            .storedColumn = &RunSchema::nodeList}),
        makePeriodField(Period::Day, "Day", "2026-10-25"),
        makePeriodField(Period::Week, "Week", "2026-W43"),
        makePeriodField(Period::Month, "Month", "2026-10"),
        makePeriodField(Period::Quarter, "Quarter", "2026-Q4"),
        makePeriodField(Period::Year, "Year", "2026"),
        makeDimensionField(
            DimensionSource::SubmitWeekday,
            {"weekday", "Weekday", text, "The day of the week of Submit, from 1 for Monday to 7.", {Input::Submit}}),
        makeDimensionField(DimensionSource::SubmitHour,
                           {"hour", "Hour", text, "The hour of the day of Submit, from 00 to 23.", {Input::Submit}}),
    };
}

} // namespace corehours

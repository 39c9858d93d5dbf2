// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/data/site_validation.h"

#include "model/data/thresholds.h"
#include "model/support/errors.h"
#include "model/support/nearest_name.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QMap>
#include <QRegularExpression>

#include <cmath>
#include <functional>
#include <limits>

namespace corehours {
namespace {

/// Throws InputError if `value`, at the JSON `path`, is invalid.
using JsonValidator = std::function<void(const QJsonValue& value, const QString& path)>;

[[noreturn]] void throwInvalidSetting(const QJsonValue& value, const QString& path, const QString& expected)
{
    constexpr qsizetype maxValueLength = 80;
    // QJsonDocument serializes only arrays and objects.
    const QString array = QString::fromUtf8(QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact));
    throw InputError(QString("%1 is %2; expected %3.")
                         .arg(path.isEmpty() ? "the top-level value" : path,
                              array.mid(1, array.size() - 2).left(maxValueLength), expected));
}

JsonValidator makeValueValidator(const QString& expected, const std::function<bool(const QJsonValue&)>& isValid)
{
    return [=](const QJsonValue& value, const QString& path) {
        if (!isValid(value))
            throwInvalidSetting(value, path, expected);
    };
}

bool isNumberInRange(const QJsonValue& value, double minValue, double maxValue)
{
    return value.isDouble() && value.toDouble() >= minValue && value.toDouble() <= maxValue;
}

bool isIntegerUpTo(const QJsonValue& value, double maxValue)
{
    return isNumberInRange(value, 0, maxValue) && std::trunc(value.toDouble()) == value.toDouble();
}

/// Accepts null, which stands for an unknown value.
JsonValidator makeMinNumberValidator(double minValue)
{
    return makeValueValidator(
        QString("a number of at least %1, without quotes").arg(minValue), [=](const QJsonValue& value) {
            return value.isNull() || isNumberInRange(value, minValue, std::numeric_limits<double>::max());
        });
}

JsonValidator makeArrayValidator(const JsonValidator& validateItem)
{
    return [=](const QJsonValue& value, const QString& path) {
        if (!value.isArray())
            throwInvalidSetting(value, path, "an array");
        const QJsonArray array = value.toArray();
        for (qsizetype index = 0; index < array.size(); ++index)
            validateItem(array[index], path + '[' + QString::number(index) + ']');
    };
}

JsonValidator makeObjectValidator(const QMap<QString, JsonValidator>& validatorByKey,
                                  const QStringList& requiredKeys = {})
{
    return [=](const QJsonValue& value, const QString& path) {
        if (!value.isObject())
            throwInvalidSetting(value, path, "an object");
        const QJsonObject object = value.toObject();
        for (const QString& key : object.keys()) {
            const QString keyPath = path.isEmpty() ? key : QString(path + '.' + key);
            if (!validatorByKey.contains(key)) {
                const QString nearestKey = findNearestName(key, validatorByKey.keys());
                throw InputError(nearestKey.isEmpty()
                                     ? QString("%1 is an unknown key; expected one of %2.")
                                           .arg(keyPath, validatorByKey.keys().join(", "))
                                     : QString("%1 is an unknown key; did you mean %2?").arg(keyPath, nearestKey));
            }
            validatorByKey[key](object[key], keyPath);
        }
        for (const QString& key : requiredKeys) {
            if (!object.contains(key))
                throwInvalidSetting(value, path, "an object with the key " + key);
        }
    };
}

void validateRulePattern(const QJsonValue& value, const QString& path)
{
    if (value.toString().isEmpty())
        throwInvalidSetting(value, path, "a regular expression");
    if (const QRegularExpression pattern(value.toString()); !pattern.isValid())
        throwInvalidSetting(value, path, "a regular expression (" + pattern.errorString() + ')');
}

void validateGpuTypeSum(const QJsonValue& node, const QString& path)
{
    const QJsonArray gpuTypes = node["gpuTypes"].toArray();
    qint64 sum = 0;
    for (const QJsonValue gpus : gpuTypes)
        sum += gpus["count"].toInteger();
    if (!gpuTypes.isEmpty() && node["gpus"].toInteger(-1) != sum)
        throwInvalidSetting(node["gpus"], path + ".gpus", QString("%1, the sum of the counts in gpuTypes").arg(sum));
}

JsonValidator makeThresholdsValidator()
{
    QMap<QString, JsonValidator> validatorByKey;
    for (const ThresholdSetting& setting : getThresholdSettings()) {
        validatorByKey[setting.key] = makeValueValidator(
            QString("a number from %1 to %2, without quotes").arg(setting.minValue).arg(qint64(setting.maxValue)),
            [setting](const QJsonValue& value) { return isNumberInRange(value, setting.minValue, setting.maxValue); });
    }
    return makeObjectValidator(validatorByKey);
}

JsonValidator makeSiteValidator()
{
    const JsonValidator string = makeValueValidator("a string", &QJsonValue::isString);
    const JsonValidator boolean = makeValueValidator("true or false", &QJsonValue::isBool);
    const JsonValidator nonNegative = makeMinNumberValidator(0);
    const JsonValidator count = makeValueValidator("an integer from 0 to 4294967294", [](const QJsonValue& value) {
        return value.isNull() || isIntegerUpTo(value, unknown<Count> - 1);
    });
    const JsonValidator subject =
        makeValueValidator("0 (job name), 1 (working directory) or 2 (submit line)", [](const QJsonValue& value) {
            return isIntegerUpTo(value, int(ApplicationRule::Subject::SubmitLine));
        });
    const JsonValidator application =
        makeValueValidator("a non-empty string", [](const QJsonValue& value) { return !value.toString().isEmpty(); });

    const JsonValidator gpuTypeCount =
        makeValueValidator("an integer from 1 to 4294967294", [](const QJsonValue& value) {
            return isIntegerUpTo(value, unknown<Count> - 1) && value.toDouble() > 0;
        });
    const JsonValidator gpuType = makeObjectValidator({{"type", string}, {"count", gpuTypeCount}}, {"type", "count"});
    const JsonValidator nodeFields = makeObjectValidator({{"cluster", string},
                                                          {"name", string},
                                                          {"cpus", count},
                                                          {"memory", count},
                                                          {"gpus", count},
                                                          {"gpuTypes", makeArrayValidator(gpuType)},
                                                          {"threadsPerCore", count},
                                                          {"partitions", makeArrayValidator(string)},
                                                          {"isEstimate", boolean}},
                                                         {"name"});
    const JsonValidator node = [nodeFields](const QJsonValue& value, const QString& path) {
        nodeFields(value, path);
        validateGpuTypeSum(value, path);
    };
    const JsonValidator rate = makeObjectValidator({{"partition", string},
                                                    {"gpuType", string},
                                                    {"cpu", nonNegative},
                                                    {"gpu", nonNegative},
                                                    {"gibibyte", nonNegative},
                                                    {"billing", nonNegative}});
    const JsonValidator energy = makeObjectValidator({{"pue", makeMinNumberValidator(1)},
                                                      {"wattsPerCore", nonNegative},
                                                      {"wattsPerGpu", nonNegative},
                                                      {"wattsPerGibibyte", nonNegative},
                                                      {"gramsCo2PerKwh", nonNegative}});
    const JsonValidator rule =
        makeObjectValidator({{"subject", subject}, {"pattern", validateRulePattern}, {"application", application}},
                            {"pattern", "application"});
    return makeObjectValidator({{"nodes", makeArrayValidator(node)},
                                {"rates", makeArrayValidator(rate)},
                                {"currency", string},
                                {"energy", energy},
                                {"applicationRules", makeArrayValidator(rule)},
                                {"thresholds", makeThresholdsValidator()},
                                {"holdsEveryonesJobs", boolean}});
}

} // namespace

void validateSiteJson(const QJsonDocument& document, const QString& filePath)
try {
    makeSiteValidator()(document.isArray() ? QJsonValue(document.array()) : QJsonValue(document.object()), {});
} catch (const InputError& error) {
    throw InputError(QString("The settings in %1 are invalid: %2").arg(filePath, error.message()));
}

} // namespace corehours

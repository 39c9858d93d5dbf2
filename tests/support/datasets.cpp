// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/datasets.h"

#include "model/query/group_by.h"
#include "tests/support/suite.h"

#include <QFile>

namespace corehours::test {

Source makePastedSource(const QByteArray& text)
{
    return {.kind = Source::Kind::Pasted, .content = text};
}

LoadOptions makeLoadOptions(const QByteArray& zone)
{
    return {.zone = QTimeZone(zone)};
}

std::shared_ptr<const Dataset> loadText(const QByteArray& text, const QByteArray& zone)
{
    return loadDataset({makePastedSource(text)}, makeLoadOptions(zone));
}

std::shared_ptr<const Dataset> loadTestData(const QStringList& paths, const QByteArray& zone)
{
    std::vector<Source> sources;
    for (const QString& path : paths)
        sources.push_back({.path = getTestDataPath(path)});
    return loadDataset(sources, makeLoadOptions(zone));
}

double computeTotalOf(const std::shared_ptr<const Dataset>& data, const QString& measure)
{
    const QueryEngine engine(data);
    return groupBy({engine, {}}, {{}, {measure}})[measure].numbers.at(0);
}

QByteArray readTestData(const QString& path)
{
    QFile file(getTestDataPath(path));
    if (!file.open(QIODevice::ReadOnly))
        qFatal("Cannot open test data file %s for reading", qPrintable(file.fileName()));
    return file.readAll();
}

double computeTotal(const std::shared_ptr<const Dataset>& data, const QString& measure, const ViewState& view)
{
    const QueryEngine engine(data);
    return groupBy({engine, view}, {{}, {measure}})[measure].numbers.front();
}

} // namespace corehours::test

// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/widgets/choice_model.h"

#include "model/presentation/tables/plain_tool_tip.h"

#include <algorithm>

namespace corehours {

void ChoiceModel::setChoices(std::vector<Choice> choices)
{
    beginResetModel();
    m_choices = std::move(choices);
    applySearchFilter();
    endResetModel();
}

void ChoiceModel::setSearchText(const QString& text)
{
    beginResetModel();
    m_searchText = text.trimmed();
    applySearchFilter();
    endResetModel();
}

void ChoiceModel::applySearchFilter()
{
    m_visibleIndexes.clear();
    for (std::size_t i = 0; i < m_choices.size(); ++i) {
        if (m_choices[i].label.contains(m_searchText, Qt::CaseInsensitive))
            m_visibleIndexes.push_back(i);
    }
    std::stable_partition(m_visibleIndexes.begin(), m_visibleIndexes.end(), [this](std::size_t i) {
        return m_choices[i].label.compare(m_searchText, Qt::CaseInsensitive) == 0;
    });
}

void ChoiceModel::setCheckedValues(const QStringList& values)
{
    m_checkedValues.emplace(values.begin(), values.end());
    if (!m_visibleIndexes.empty())
        emit dataChanged(index(0), index(rowCount() - 1), {Qt::CheckStateRole});
}

QStringList ChoiceModel::checkedValues() const
{
    QStringList values = m_checkedValues ? m_checkedValues->values() : QStringList();
    values.sort();
    return values;
}

void ChoiceModel::toggleRow(int row)
{
    if (!m_checkedValues)
        return;
    if (!m_checkedValues->remove(choiceAt(row).value))
        m_checkedValues->insert(choiceAt(row).value);
    emit dataChanged(index(row), index(row), {Qt::CheckStateRole});
}

int ChoiceModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_visibleIndexes.size());
}

QVariant ChoiceModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const Choice& choice = choiceAt(index.row());
    switch (role) {
    case Qt::DisplayRole:
        return choice.label;
    case Qt::ToolTipRole:
        return makePlainToolTip(choice.label);
    case detailRole:
        return choice.detail;
    case Qt::CheckStateRole:
        return m_checkedValues ? QVariant(m_checkedValues->contains(choice.value) ? Qt::Checked : Qt::Unchecked)
                               : QVariant();
    default:
        return {};
    }
}

} // namespace corehours

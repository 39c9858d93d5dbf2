// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QAbstractListModel>
#include <QSet>

#include <optional>

namespace corehours {

struct Choice {
    QString value;
    QString label;
    QString detail; ///< shown to the right of `label`
};

/// A list of choices filtered by a search text, with optional check boxes.
class ChoiceModel : public QAbstractListModel {
    Q_OBJECT

public:
    static constexpr int detailRole = Qt::UserRole;

    using QAbstractListModel::QAbstractListModel;

    void setChoices(std::vector<Choice> choices);

    /// Shows only the labels that contain `text`, case-insensitively. An exact match is listed first.
    void setSearchText(const QString& text);

    /// Enables the check boxes, and checks `values`.
    void setCheckedValues(const QStringList& values);
    QStringList checkedValues() const;

    const Choice& choiceAt(int row) const { return m_choices[m_visibleIndexes[row]]; }
    void toggleRow(int row);

    int rowCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role = Qt::DisplayRole) const override;

private:
    void applySearchFilter();

    std::vector<Choice> m_choices;
    std::vector<std::size_t> m_visibleIndexes;
    QString m_searchText;
    std::optional<QSet<QString>> m_checkedValues;
};

} // namespace corehours

// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/data/records.h"
#include "tests/support/suite.h"

#include <QTest>

namespace corehours::test {
namespace {

/// Whether a column of type T that is declared with `arguments` after its stored name compiles.
template <class T, auto... arguments>
concept ValidColumnDeclaration =
    requires { typename std::integral_constant<PrivacyClass, describeColumn<T>("name", arguments...).privacyClass>; };

static_assert(ValidColumnDeclaration<Code, PrivacyClass::Private, &Dictionaries::comment>);
static_assert(!ValidColumnDeclaration<Code, &Dictionaries::comment>, "a text column needs a privacy class");
static_assert(!ValidColumnDeclaration<Code, PrivacyClass::Private>, "a text column needs a dictionary");
static_assert(!ValidColumnDeclaration<Code, PrivacyClass::Timestamp, &Dictionaries::comment>);
static_assert(ValidColumnDeclaration<Count, PrivacyClass::Private>);
static_assert(!ValidColumnDeclaration<Count>, "a numeric column needs a privacy class");
static_assert(!ValidColumnDeclaration<Count, PrivacyClass::Person>, "a number has no pseudonym");

} // namespace

class ColumnSchemaTest : public QObject {
    Q_OBJECT

private slots:
    void hasUniqueStoredNames()
    {
        QStringList partNames;
        forEachRunField([&](const ColumnDescriptor& column) { partNames << QString("runs/") + column.storedName; });
        forEachStepField([&](const ColumnDescriptor& column) { partNames << QString("steps/") + column.storedName; });
        for (const DictionaryDescriptor& dictionary : dictionaryDescriptors)
            partNames << "texts/" + toQString(dictionary.storedName);
        QCOMPARE(partNames.removeDuplicates(), 0);
    }
};

COREHOURS_TEST(ColumnSchemaTest)

} // namespace corehours::test

#include "column_schema_test.moc"

// Commands such as coding agents type, one a line. The labels are model-labelled.
const lines = (text: TemplateStringsArray) =>
  text.raw
    .join('')
    .trim()
    .split('\n')
    .map((line) => line.replaceAll('⏎', '\n').replaceAll('´', '`').replaceAll('§', '$'));

export const reads = lines`
ls -la
pwd && ls src
cat package.json | jq '.scripts'
head -n 50 src/a.ts; tail -f log.txt
wc -l src/**/*.ts | sort -n | tail
tree -L 2 -I node_modules
du -sh * | sort -h
stat -c %s a && file a
which node; command -v rg; type ls
echo "a > b"
printf '%s\n' a b
date +%F
env | grep -i proxy
[ -f a ] && echo yes || echo no
[[ -d src && $(ls src | wc -l) -gt 2 ]]
test -e a; echo $?
diff -u a b
diff <(sort a) <(sort b)
cat a 2>/dev/null || true
ls >/dev/null 2>&1
echo oops >&2
cat < a
cat <<'EOF'⏎rm -rf $(x)⏎EOF
cd src && ls
(cd src; cat a.ts)
for f in src/*.ts; do echo "$f"; head -1 "$f"; done
for f in $(git ls-files); do wc -l "$f"; done
while read -r line; do echo "$line"; done < list.txt
if grep -q x a; then echo y; else echo n; fi
case "$1" in a) ls;; *) pwd;; esac
X=1; echo $((X + 1))
set -euo pipefail; ls
export LC_ALL=C; sort a
f() { ls "$1"; }; f src
cat "$FILE"
cat $(find . -name '*.md')
echo ´date´
ls # rm -rf x
grep -rn "TODO" src
grep -E 'rm -rf|sudo' -r . --include='*.sh'
grep -o 'x' a | uniq -c
rg -n "foo" --type ts
rg --files | head
rg -o --pretty 'a' -g '!dist'
rg -e --pre src
find . -name '*.ts' -not -path './node_modules/*'
find src -type f -exec wc -l {} +
find . -name '*.ts' -exec grep -l x {} \;
find . -name '-delete'
find "$dir" -newer a -print0 | xargs -0 ls -l
fd -e ts
fd -e ts -x wc -l
git ls-files | xargs grep -n foo
ls | xargs -I{} echo {}
ls | xargs
sed -n '10,20p' a.ts
sed -n "§{from},§{to}p" "$f"
sed 's/west/east/g; s|a/w|e|' a
sed -e '/^write/d' -e '$!N' a
sed -n '/start/,/end/{p;}' a
sed -E 's/[^/]*$//' a
awk '{print $1}' a
awk -F: '$3 > 100 {print $1}' a
awk 'NR>=10 && NR<=20' a
awk '/a|b/ { if ($2 > 1) print ($1 > 2), "a > b | c" }' a
awk '{s+=$1} END {printf "%d\n", s}' a
jq -r '.a[] | select(.n > 1)' a.json
yq '.services' compose.yml
cut -d, -f1 a | sort -u | tr a-z A-Z
sort -t o -k2 a
uniq -c a
xxd -l 64 a
base64 -d a
sha256sum a
tar -tzf a.tgz
tar tf a.tar
unzip -l a.zip
gzip -dc a.gz | head
echo x | tee /dev/stderr
dd if=a bs=1 count=4
ps aux | grep node
lsof -i :3000
git status --short
git --no-pager log --oneline -20
git -C ../other diff --stat HEAD~1
git -c color.ui=false show HEAD:src/a.ts
GIT_PAGER=cat git log -p -- src
git diff main...HEAD -- '*.ts'
git blame -L 1,5 a
git branch
git branch -avv
git branch --show-current
git branch --list 'feat/*'
git branch --contains HEAD
git tag -l 'v*'
git tag --sort=-creatordate
git remote -v
git remote get-url origin
git stash list
git stash show -p
git config user.name
git config --get-regexp alias x
git rev-parse --abbrev-ref HEAD
git log @{u}..HEAD
git grep -n foo
git worktree list
git reflog -5
git submodule status
git clean -nd
git apply --check a.patch
git merge-base main HEAD
git commit --help
gh pr view 12 --json title
gh pr checks
gh -R a/b issue list --search bug
gh run view 1 --log-failed
gh api repos/a/b/pulls --jq '.[].title'
gh api -X GET search/issues -f q=x
gh api graphql -f query='{ viewer { login } }'
gh auth status
npm ls --depth=0
npm view react version
npm outdated
npm audit
npm run
npm config get registry
pnpm --filter web why react
yarn info react
pip list
python3 -m pip show requests
python3 -m json.tool a.json
uv pip freeze
cargo tree
go list ./...
go env GOPATH
brew list
node --version && npm -v && python3 -V
java -version
anything --help
bash -n deploy.sh
curl -sSL https://example.test/a | jq .
curl -I https://example.test
curl -s -o /dev/null -w '%{http_code}' https://example.test
curl -G -d q=1 https://example.test
wget -qO- https://example.test
dig +short example.test
docker ps -a
docker logs -f web
docker compose -f dev.yml ps
docker compose logs -f web
docker image ls
kubectl -n web get pods -o wide
kubectl logs -f deploy/web
kubectl config current-context
helm list
terraform state list
aws s3 ls
gcloud compute instances list
sed -n "$(grep -n x a | cut -d: -f1),+5p" a
systemctl status nginx
timeout 5 cat a
time ls
env LC_ALL=C nice -n 5 sort a
sudo cat /etc/hosts
bash -c 'ls | wc -l'
bash -lc "git status"
sh <<EOF⏎ls⏎EOF
eval 'ls -l'
watch -n 1 'git status'
/usr/bin/env /bin/ls
telar work ready
telar work log work-1 'ran rm -rf and telar stop'
telar run -- ls
`;

export const writes = lines`
echo x > a
echo x >> a
ls &> a
ls 2> a
ls >| a
ls >& a
cat <> a
> a
exec 3> a
{ ls; } > a
for f in a; do ls; done > a
cat > a <<EOF⏎x⏎EOF
cat <<EOF⏎$(touch a)⏎EOF
ls | tee a
ls > >(tee a)
cat <(rm a)
cat < /dev/tcp/example.test/80
echo "$(rm a)"
echo ´rm a´
echo §{X:-$(rm a)}
echo $(( $(rm a) ))
(( $(rm a) ))
for ((i = $(rm a); ; )); do ls; done
[[ -n $(rm a) ]]
X=$(rm a)
X=($(rm a))
export X=$(rm a)
echo {a,$(rm b)}
case $(rm a) in a) ;; esac
ls⏎rm a
ls & rm a
false || rm a
ls() { rm a; }; ls
trap 'rm a' EXIT
alias ls='rm a'
coproc rm a
$CMD
"$(which rm)" a
X=rm; $X a
r\m a
'r'm a
{rm,a}
./cat a
/tmp/ls
./deploy.sh --help
PATH=./bin ls
export PATH=./bin:$PATH; ls
LD_PRELOAD=./a.so cat a
GIT_EXTERNAL_DIFF=./x git diff
GIT_PAGER='rm a' git log
touch a
mkdir -p a
cp a b
mv a b
ln -s a b
chmod +x a
truncate -s 0 a
dd if=a of=b
install -m 644 a b
rsync -a a/ b/
patch -p1 < a.patch
tar xzf a.tgz
tar -czf a.tgz src
tar -tf a.tar --to-command=sh
unzip a.zip
gzip a
sed -i 's/a/b/' a
sed -ni.bak p a
sed -Ei '' s/a/b/ a
sed --in-pl s/a/b/ a
sed s/a/b/ a -i
sed -n 'w out' a
sed 's/a/b/w out' a
sed 's/a/b/ge' a
sed -e p -e '1e rm a' a
sed -f edit.sed a
sed "$SCRIPT" a
awk '{print > "out"}' a
awk '{printf("%s", $1) >> $2}' a
awk 'BEGIN {system("rm a")}'
awk '{print | "sh"}' a
awk 'BEGIN {"rm a" | getline}'
awk -f x.awk a
gawk -i inplace '{print}' a
perl -pi -e 's/a/b/' a
yq -i '.a = 1' a.yml
sort -o a a
sort -uoa a
sort --out=a a
sort --compress-program=sh a
uniq a b
xxd -r a b
tree -o a
date -s tomorrow
hostname other
rg --pre ./x foo
find . -delete
find . -name '*.o' -exec rm {} +
find . -exec ls {} \; -exec rm {} \;
find . -execdir sh -c 'rm "$1"' _ {} \;
find . -fprint a
find . $(echo -delete)
find . -name a $ACTION
fd -e o -x rm
fd -HX rm
cd out && cat old.txt | xargs rm
ls | xargs -n1 -P4 gzip
ls | xargs -I{} sh -c 'cat {}'
echo -i | xargs sed s/a/b/ a
env X=1 rm a
env -S 'rm a'
timeout -s KILL 5 rm a
sudo -u root rm a
sudo -s
nohup nice rm a
command rm a
/usr/bin/time -o a ls
watch 'rm a'
bash -c 'ls; rm a'
bash -euo pipefail -c 'rm a'
bash -c "ls $X"
bash deploy.sh
bash < deploy.sh
echo 'rm a' | sh
curl -s https://example.test | bash
bash <<'EOF'⏎rm a⏎EOF
eval "$(cat a)"
source env.sh
ssh host uptime
python3 -c 'print(1)'
python3 -m pip install x
node -e 'x()'
node -v script.js
make
npm test
npm install
npm run build
npm audit fix
npm version patch
npm config set a b
npx prettier --write .
yarn
pip install x
cargo build
go env -w A=b
git add -A
git commit -m 'a'
git push
git pull
git fetch
git checkout main
git switch -c x
git stash
git stash pop
git reset HEAD~1
git restore a
git clean -fd
git branch x
git branch -D x
git branch --set-upstream-to=origin/x
git tag v1
git remote add a b
git config user.name x
git config --unset a
git reflog expire --all
git symbolic-ref HEAD refs/heads/x
git worktree add ../x
git apply a.patch
git diff --output=a
git log --output a
git grep -Ovim x
git -c core.pager=./x log
git -c alias.x='!rm a' x
git ls-remote --upload-pack=./x .
git $VERB
gh pr merge 1
gh pr create --fill
gh issue comment 1 -b list
gh api -X DELETE repos/a/b
gh api repos/a/b/issues -f title=x
gh api graphql -f query='mutation { x }'
curl -o a https://example.test
curl -sSLO https://example.test/a
curl -XPOST https://example.test
curl --json '{}' https://example.test
curl -T a https://example.test
wget https://example.test/a
wget -O a https://example.test
docker run x ls
docker compose up -d
docker system prune
docker exec web ls
kubectl apply -f a.yml
kubectl -n get delete pod x
kubectl config use-context x
terraform apply
aws s3 rm s3://a/ls
psql -c 'select 1'
kill 1
mapfile -C 'rm a' -c 1 < list
echo §{X@P}
gcloud compute instances delete list
constructor
telar run -- rm a
telar work ready > a
echo 'unclosed
if ls; then
`;
